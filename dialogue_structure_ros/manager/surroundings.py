"""Where the robot is, and which of the site's objects it has sensed."""

import math
from collections.abc import Container

from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.situations import Situation
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Mount, Scan
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.site import Landmark, Site

_DEPTH_TOLERANCE = 0.05


class Surroundings:
    """The floor plan is known from the start. An object is known once it has been in view."""

    def __init__(self, site: Site, settings: ManagerSettings) -> None:
        self.site = site
        self.senses, self.situation = Senses(), Situation()
        self.seen: list[Landmark] = []
        self.start: Pose | None = None
        self._settings = settings
        self._placed: tuple[Scan, Pose] | None = None

    @property
    def pose(self) -> Pose | None:
        return self.senses.pose if self.senses.has_odometry else None

    @property
    def has_map(self) -> bool:
        return self.senses.has_odometry and self.site != Site()

    def add_odometry(self, time: float, pose: Pose) -> None:
        if self.senses.add_odometry(time, pose) or self.start is None:
            self.forget()
        self._look()

    def forget(self) -> None:
        self.start, self.seen, self._placed = self.pose, [], None

    def add_scan(self, scan: Scan) -> None:
        self.senses.add_scan(scan)
        self._look()

    def set_mount(self, mount: Mount) -> None:
        if self.senses.set_mount(mount):
            self.seen, self._placed = [], None

    @property
    def in_view(self) -> list[Landmark]:
        return self._visible(self.site.objects)

    def _look(self) -> None:
        placed = self.senses.placed_scan()
        if placed and (self._placed is None or placed[1] != self._placed[1]):
            self._placed = placed
            self.seen += self._visible(set(self.site.objects).difference(self.seen))

    def _visible(self, things: Container[Landmark]) -> list[Landmark]:
        if self._placed is None:
            return []
        scan, pose = self._placed
        return [
            each
            for each in self.site.objects
            if each in things and self._is_visible(each, pose, scan)
        ]

    def _is_visible(self, thing: Landmark, pose: Pose, scan: Scan) -> bool:
        distance, bearing = pose.distance_to(thing.x, thing.y), pose.bearing_to(thing.x, thing.y)
        settings = self._settings
        if (
            distance > settings.sight_range
            or abs(math.degrees(bearing)) > settings.field_of_view_degrees / 2
        ):
            return False
        ranges = scan.ranges_near(bearing, max(math.atan2(thing.radius / 2, distance), 0.01))
        if not (ranges > distance - thing.radius - _DEPTH_TOLERANCE).any():
            return False
        # A wall just in front of a large object would pass the test above.
        return not self.site.has_wall_between(pose.x, pose.y, thing)
