"""One sweep of a planar lidar, and where that lidar sits."""

from dataclasses import dataclass

import numpy as np

from dialogue_structure_ros.world.pose import Array, Pose


@dataclass(frozen=True)
class Mount:
    ahead: float = 0.0
    left: float = 0.0
    yaw: float = 0.0
    upside_down: bool = False

    def turned(self, angles: Array) -> Array:
        """The lidar's own angles as bearings from the robot's heading."""
        return self.yaw + (-angles if self.upside_down else angles)

    def placed_at(self, robot: Pose) -> Pose:
        """The lidar's position, with the robot's heading."""
        x, y = robot.to_world(np.array([self.ahead, self.left])).tolist()
        return Pose(x, y, robot.yaw)


@dataclass(frozen=True)
class Scan:
    """As REP 117 has it, +inf is free space, -inf is too near to measure, and NaN is void."""

    time: float
    angles: Array
    ranges: Array

    def points(self) -> Array:
        """What the beams hit, as (ahead, left) of the lidar."""
        hit = self.ranges < np.inf
        angles, ranges = self.angles[hit], np.maximum(self.ranges[hit], 0.01)
        return np.column_stack([ranges * np.cos(angles), ranges * np.sin(angles)])

    def ranges_near(self, bearing: float, half_width: float) -> Array:
        """The readings, void ones left out, of the beams within `half_width` of a bearing."""
        near = np.cos(self.angles - bearing) >= np.cos(half_width)
        return self.ranges.compress(near & ~np.isnan(self.ranges))
