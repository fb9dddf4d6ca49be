"""Where the robot went in one trial, and what it found there."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.recording.bag import Record
from dialogue_structure_ros.recording.shadow import recorded_setup, sense
from dialogue_structure_ros.world.explored import Explored, png
from dialogue_structure_ros.world.site import Landmark

SURVEY_TOPICS = ("odom", "scan", "lidar_mount", "commander/picture")
_MOST_POINTS = 2000
_SMALLEST_MOVE = 0.02  # less is taken for the odometry's jitter


@dataclass(frozen=True)
class Ground:
    """What is drawn of a trial. `casualties` are each one's x, y and how well it was found."""

    path: list[tuple[float, float]]
    map_url: str
    bounds: list[float]
    rooms: list[list[tuple[float, ...]]]
    casualties: list[tuple[float, float, str]]


class Survey:
    """Its memory grows with the area, and not with the time."""

    def __init__(self, settings: Mapping[str, Any], after: "Survey | None" = None) -> None:
        manager_settings, self._site = recorded_setup(settings)
        self._around = Surroundings(self._site, manager_settings)
        if after:
            self._around.set_mount(after._around.senses.mount)
        self._casualties = [each for each in self._site.objects if "casualty" in each.nouns]
        self._explored = Explored()
        self._photographed: set[Landmark] = set()
        self._path: list[tuple[float, float]] = []
        self._at: tuple[float, float] | None = None
        self._metres, self._spacing, self._has_scans = 0.0, 0.1, False

    def add(self, record: Record) -> None:
        around = self._around
        if record.topic == "commander/picture":
            self._photographed.update(around.in_view)
            return
        start, seen = around.start, around.seen
        mount = around.senses.mount
        sense(around, record.topic, record.message)
        if around.senses.mount != mount:
            self._explored = Explored()
        if around.start is not start:  # the clock jumped back, and the robot with it
            self._at = None
            if self._metres < 0.5:  # it was being put at its start for this trial
                self._explored, self._path = Explored(), []
            else:
                around.seen += [each for each in seen if each not in around.seen]
        if placed := around.senses.placed_scan():
            self._explored.add(*placed)
            self._has_scans = True
        if record.topic == "odom":
            self._follow()

    def _follow(self) -> None:
        if (pose := self._around.pose) is None:
            return
        step = pose.distance_to(*self._at) if self._at else 0.0
        if self._at is None or step >= _SMALLEST_MOVE:
            self._metres, self._at = self._metres + step, (pose.x, pose.y)
        if not self._path or pose.distance_to(*self._path[-1]) > self._spacing:
            self._path.append((round(pose.x, 2), round(pose.y, 2)))
        if len(self._path) > _MOST_POINTS:
            self._path, self._spacing = self._path[::2], 2 * self._spacing

    def figures(self) -> dict[str, float]:
        """Without those whose sensor or site map the bag lacks."""
        figures = {}
        if (pose := self._around.pose) and self._at:
            figures["distance_m"] = self._metres + pose.distance_to(*self._at)
        if self._has_scans:
            figures["area_m2"] = self._explored.area
        if self._has_scans and self._casualties:
            states = [self._state(each) for each in self._casualties]
            figures["casualties_found"] = len(states) - states.count("missed")
            figures["casualties_photographed"] = states.count("photographed")
        return figures

    def _state(self, casualty: Landmark) -> str:
        if casualty in self._photographed:
            return "photographed"
        return "found" if casualty in self._around.seen else "missed"

    def ground(self) -> Ground | None:
        if not self._path:
            return None
        url, bounds = "", [*self._path[0], 0.0, 0.0]
        if snapshot := self._explored.snapshot():
            url = f"data:image/png;base64,{base64.b64encode(png(snapshot[0])).decode()}"
            bounds = snapshot[1]
        rooms = [list(room.outline.exterior.coords) for room in self._site.rooms]
        casualties = [(each.x, each.y, self._state(each)) for each in self._casualties]
        return Ground(self._path, url, bounds, rooms, casualties)
