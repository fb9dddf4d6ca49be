"""One sweep of a planar lidar at the robot's centre."""

from dataclasses import dataclass

import numpy as np

from dialogue_structure_ros.world.pose import Array


@dataclass(frozen=True)
class Scan:
    """As REP 117 has it, +inf is free space, -inf is too near to measure, and NaN is void."""

    time: float
    angles: Array
    ranges: Array

    def points(self) -> Array:
        """What the beams hit, as (ahead, left) of the robot."""
        hit = self.ranges < np.inf
        angles, ranges = self.angles[hit], np.maximum(self.ranges[hit], 0.01)
        return np.column_stack([ranges * np.cos(angles), ranges * np.sin(angles)])

    def ranges_near(self, bearing: float, half_width: float) -> Array:
        """The readings, void ones left out, of the beams within `half_width` of a bearing."""
        near = np.cos(self.angles - bearing) >= np.cos(half_width)
        return self.ranges.compress(near & ~np.isnan(self.ranges))
