"""Driving to a landmark or into a room, along a path that is planned as the way is seen."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from dialogue_structure_ros.navigator.guard import CannotContinueError, Guard
from dialogue_structure_ros.navigator.motions import (
    Rotation,
    closing_speed,
    spoken_distance,
    turning_rate,
)
from dialogue_structure_ros.navigator.planner import Planner
from dialogue_structure_ros.world.body import SIDE_MARGIN
from dialogue_structure_ros.world.pose import Array, Pose, Velocity, wrapped
from dialogue_structure_ros.world.site import Doorway, Landmark, Room, Site

_STAND_OFF = 0.9
_LOOK_AHEAD = 0.3
_ARRIVED = 0.025
_TOUCH_GAP = 0.02
_REPLAN_SECONDS = 1.5
_GIVE_UP_SECONDS = 20.0


@dataclass(frozen=True)
class Destination:
    """Anywhere in `area` will do. On arrival the robot turns towards `facing`.

    With `near`, it goes as near to that point as it can; with `exactly`, on to that very pose.
    """

    area: shapely.Geometry
    facing: tuple[float, float] | None = None
    near: tuple[float, float] | None = None
    exactly: Pose | None = None

    def last_turn(self, pose: Pose) -> float:
        if self.exactly:
            return wrapped(self.exactly.yaw - pose.yaw)
        is_far_enough = self.facing and pose.distance_to(*self.facing) > 0.3
        return pose.bearing_to(*self.facing) if self.facing and is_far_enough else 0.0


def destination(site: Site, landmark: Landmark, enter: bool, pose: Pose) -> Destination:
    spot, facing = shapely.Point(landmark.x, landmark.y), (landmark.x, landmark.y)
    if isinstance(landmark, Room):
        if enter:
            return Destination(_interior(landmark), facing)
        return Destination(spot.buffer(2.0) & landmark.outline, near=facing)
    if isinstance(landmark, Doorway):
        sides = [site.room(name) for name in landmark.rooms]
        near = min(sides, key=lambda room: room.outline.distance(shapely.Point(pose.x, pose.y)))
        in_front = shapely.get_point(shapely.shortest_line(_interior(near), spot), 0)
        return Destination(in_front.buffer(0.15), facing)
    area: shapely.Geometry = spot.buffer(landmark.radius + _STAND_OFF)
    for name in landmark.rooms:  # or the far side of a wall would count as near
        area = shapely.intersection(area, site.room(name).outline)
    return Destination(area, facing)


def _interior(room: Room) -> shapely.Geometry:
    depth = shapely.Point(room.x, room.y).distance(room.outline.boundary)
    return room.outline.buffer(-min(1.2, 0.75 * depth))


class Journey:
    verb = "move"

    def __init__(self, guard: Guard, site: Site, mapped: Array, goal: Destination) -> None:
        self._guard, self._goal, senses = guard, goal, guard.senses
        clearance = guard.body.radius + SIDE_MARGIN + _TOUCH_GAP
        self._planner = Planner(site, mapped, senses.pose, goal.area, clearance)
        self.path: Array = np.empty((0, 2))
        self._planned_at = -math.inf
        self._pose, self._travelled = senses.pose, 0.0
        self._visited: set[tuple[int, int]] = set()
        self._new_ground_at = senses.time
        self._last_turn: Rotation | None = None

    def command(self) -> Velocity | None:
        if self._last_turn:
            return self._last_turn.command()
        senses, pose = self._guard.senses, self._guard.senses.pose
        self._track(pose, senses.time)
        is_due = senses.time - self._planned_at > _REPLAN_SECONDS
        if is_due and senses.scan and len(senses.scan.ranges):
            self._planner.clear(senses.scan, senses.scanned_from(senses.scan))
        self._planner.observe(senses.obstacles())
        if is_due:
            if (path := self._planner.path(pose, self._goal.near)) is None:
                raise CannotContinueError("I can find no way there")
            if end := self._goal.exactly:
                path = np.vstack([path, (end.x, end.y)])
            self.path, self._planned_at = path, senses.time
        gaps = np.hypot(*(self.path - (pose.x, pose.y)).T)
        if gaps[-1] < _ARRIVED or len(gaps) == 1:
            self._last_turn = Rotation(self._guard, self._goal.last_turn(pose))
            return self._last_turn.command()
        beyond = np.flatnonzero((gaps > _LOOK_AHEAD) & (np.arange(len(gaps)) >= gaps.argmin()))
        target = self.path[beyond[0] if len(beyond) else -1]
        return self._steer(pose.bearing_to(*target), float(gaps[-1]))

    def _steer(self, bearing: float, to_go: float) -> Velocity:
        guard, settings = self._guard, self._guard.settings
        clear = max(guard.room() - _TOUCH_GAP, 0.0)
        speed = closing_speed(min(to_go, clear), guard.top_speed(), settings.acceleration)
        rate = turning_rate(guard, bearing, 2 * settings.turn_acceleration)
        return Velocity(speed * max(0.0, 1 - abs(bearing) / 0.7), rate)

    def _track(self, pose: Pose, time: float) -> None:
        self._travelled += pose.distance_to(self._pose.x, self._pose.y)
        self._pose = pose
        if (patch := (round(4 * pose.x), round(4 * pose.y))) not in self._visited:
            self._visited.add(patch)
            self._new_ground_at = time
        elif time - self._new_ground_at > _GIVE_UP_SECONDS:
            raise CannotContinueError("something is in the way")

    def discount(self, metres: float, radians: float) -> None:
        self._travelled -= metres

    def extent(self) -> str | None:
        return spoken_distance(self._travelled, "feet")
