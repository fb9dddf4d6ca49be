"""Where the robot is, and which of the site's objects it has sensed."""

import math

from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Scan
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.site import Landmark, Site

_DEPTH_TOLERANCE = 0.05


class Surroundings:
    """The floor plan is known from the start. An object is known once it has been in view."""

    def __init__(self, site: Site, settings: ManagerSettings) -> None:
        self.site = site
        self.senses = Senses()
        self.in_view: list[Landmark] = []
        self.seen: list[Landmark] = []
        self.start: Pose | None = None
        self._settings = settings
        self._looked_from: Pose | None = None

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
        self.start, self.in_view, self.seen, self._looked_from = self.pose, [], [], None

    def add_scan(self, scan: Scan) -> None:
        self.senses.scan = scan
        self._look()

    def _look(self) -> None:
        if (placed := self.senses.placed_scan()) and placed[1] != self._looked_from:
            scan, pose = placed
            self._looked_from = pose
            self.in_view = [
                each for each in self.site.objects if self._is_visible(each, pose, scan)
            ]
            self.seen += [each for each in self.in_view if each not in self.seen]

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
