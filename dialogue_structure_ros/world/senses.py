"""What the robot's odometry and lidar say at this moment."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from dialogue_structure_ros.world.body import Body
from dialogue_structure_ros.world.pose import Array, Pose, wrapped
from dialogue_structure_ros.world.scan import Mount, Scan

_HALF_SECTOR = math.radians(15)


class Senses:
    """Times are the sensors' own stamps. When they jump back, everything is forgotten."""

    def __init__(self, body: Body | None = None) -> None:
        self._track: deque[tuple[float, Pose]] = deque(maxlen=400)
        self._body = body
        self.mount = Mount()
        self.scan: Scan | None = None
        """The latest, with its angles counted from the robot's heading."""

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

    def set_mount(self, mount: Mount) -> bool:
        """Returns whether it differs, so that earlier scans were misplaced."""
        if differs := mount != self.mount:
            self.mount, self.scan = mount, None
        return differs

    def add_scan(self, scan: Scan) -> None:
        """A beam that ends on the robot's own body is void."""
        mount = self.mount
        scan = replace(scan, angles=mount.turned(scan.angles))
        if self._body and (np.abs(scan.ranges) < 2 * self._body.radius).any():
            reach = np.where(np.isfinite(scan.ranges), scan.ranges, 100.0)
            ends = reach * np.exp(1j * scan.angles) + complex(mount.ahead, mount.left)
            is_own = self._body.holds(np.column_stack([ends.real, ends.imag]))
            scan = replace(scan, ranges=np.where(is_own, np.nan, scan.ranges))
        self.scan = scan

    def scanned_from(self, scan: Scan) -> Pose:
        """Where the lidar was, between the odometry's readings."""
        until, pose = self._track[-1]
        for since, earlier in reversed(self._track):
            if since <= scan.time < until:
                share = (scan.time - since) / (until - since)
                x, y = (a + share * (b - a) for a, b in ((earlier.x, pose.x), (earlier.y, pose.y)))
                pose = Pose(x, y, earlier.yaw + share * wrapped(pose.yaw - earlier.yaw))
            if since <= scan.time:
                break
            until, pose = since, earlier
        return self.mount.placed_at(pose)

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

    def free_distance(self, body: Body, backward: bool = False) -> float:
        return body.free_distance(self.pose.to_local(self.obstacles()), backward)

    def can_see(self, bearing: float) -> bool:
        """Whether there are readings on both sides of it."""
        return self.scan is not None and all(
            self.scan.ranges_near(bearing + side, _HALF_SECTOR / 2).size
            for side in (-_HALF_SECTOR / 2, _HALF_SECTOR / 2)
        )
