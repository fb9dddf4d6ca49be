"""What the robot's odometry and lidar say at this moment."""

import math
from collections import deque

import numpy as np

from dialogue_structure_ros.world.pose import Array, Pose
from dialogue_structure_ros.world.scan import Scan

_HALF_SECTOR = math.radians(15)


class Senses:
    """Times are the sensors' own stamps. When they jump back, everything is forgotten."""

    def __init__(self) -> None:
        self._track: deque[tuple[float, Pose]] = deque(maxlen=50)
        self.scan: Scan | None = None
        self.speed_limit = math.inf
        """For the kind of place that the robot seems to be in."""

    @property
    def has_odometry(self) -> bool:
        return bool(self._track)

    @property
    def time(self) -> float:
        return self._track[-1][0]

    @property
    def pose(self) -> Pose:
        return self._track[-1][1]

    def add_odometry(self, time: float, pose: Pose) -> bool:
        """Returns whether the clock jumped back."""
        jumped = self.has_odometry and time < self.time
        if jumped:
            self._track.clear()
            self.scan = None
        self._track.append((time, pose))
        return jumped

    def scanned_from(self, scan: Scan) -> Pose:
        later = self._track[-1]
        for entry in reversed(self._track):
            if entry[0] <= scan.time:
                return (entry if scan.time - entry[0] <= later[0] - scan.time else later)[1]
            later = entry
        return later[1]

    def placed_scan(self) -> tuple[Scan, Pose] | None:
        """A scan that is ahead of the odometry waits for it, lest it be put in the wrong place."""
        if self.scan is None or not self.has_odometry or self.scan.time > self.time + 1e-6:
            return None
        return self.scan, self.scanned_from(self.scan)

    def obstacles(self) -> Array:
        """The latest scan's points, in the odometry frame."""
        if self.scan is None:
            return np.empty((0, 2))
        return self.scanned_from(self.scan).to_world(self.scan.points())

    def free_distance(self, radius: float, backward: bool = False) -> float:
        """How far a disc of this radius can go straight before it touches something."""
        ahead, left = self.pose.to_local(self.obstacles()).T
        ahead = -ahead if backward else ahead
        in_path = (ahead > 0) & (np.abs(left) < radius)
        reach = ahead[in_path] - np.sqrt(radius**2 - left[in_path] ** 2)
        return float(reach.min(initial=np.inf))

    def can_see(self, bearing: float) -> bool:
        return self.scan is not None and self.scan.ranges_near(bearing, _HALF_SECTOR).size > 0
