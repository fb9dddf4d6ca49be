"""Straight moves and turns on the spot."""

import math
from typing import Protocol

from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import Pose, Velocity, wrapped
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.steps import METRES_PER, distance

SIDE_MARGIN = 0.03
_GAIN = 3.0
_DISTANCE_TOLERANCE = 0.002
_ANGLE_TOLERANCE = math.radians(0.05)
_OVERSHOOT_TOLERANCE = math.radians(1)
_LONGEST_OPEN_RUN = 50.0


class CannotContinueError(Exception):
    """Its message is the cause, in words for the commander."""


class Motion(Protocol):
    verb: str

    def command(self, senses: Senses) -> Velocity | None:
        """Called on each odometry reading. None once it is finished."""

    def extent(self) -> str | None:
        """How far it has got, such as "2.1 feet". None if nowhere."""


def closing_speed(gap: float, top_speed: float, deceleration: float) -> float:
    """The signed speed that closes a gap without overshooting it."""
    size = abs(gap)
    # A real motor stalls on a command much below a fiftieth of its top speed.
    gentle = max(_GAIN * size, top_speed / 50)
    return math.copysign(min(top_speed, math.sqrt(deceleration * size), gentle), gap)


def spoken_distance(metres: float, unit: str) -> str | None:
    amount = round(metres / METRES_PER[unit], 2 if unit in ("meters", "yards") else 1)
    return distance(amount, unit) if amount > 0 else None


def room_to_move(senses: Senses, settings: NavigatorSettings, backward: bool = False) -> float:
    if not senses.can_see(math.pi if backward else 0.0):
        raise CannotContinueError("my lidar cannot see that way")
    return senses.free_distance(settings.robot_radius + SIDE_MARGIN, backward)


class Straight:
    """`metres` is negative for backward, and infinite for as far as the way is clear."""

    verb = "move"

    def __init__(self, start: Pose, metres: float, unit: str, settings: NavigatorSettings) -> None:
        self._start, self._unit, self._settings = start, unit, settings
        self._goal, self._sign = abs(metres), math.copysign(1, metres)
        self._covered = 0.0

    def command(self, senses: Senses) -> Velocity | None:
        pose, start, settings = senses.pose, self._start, self._settings
        east, north = pose.x - start.x, pose.y - start.y
        cos, sin = math.cos(start.yaw), math.sin(start.yaw)
        self._covered = self._sign * (east * cos + north * sin)
        remaining = self._goal - self._covered
        if remaining < _DISTANCE_TOLERANCE:
            return None
        if math.isinf(self._goal) and self._covered > _LONGEST_OPEN_RUN:
            raise CannotContinueError("I have met nothing to stop at")
        clear = room_to_move(senses, settings, self._sign < 0) - settings.stopping_gap
        if clear < 2 * _DISTANCE_TOLERANCE:
            if math.isinf(self._goal) and self.extent():
                return None
            raise CannotContinueError("something is in the way")
        speed = closing_speed(
            min(remaining, clear),
            min(settings.max_speed, senses.speed_limit),
            settings.acceleration,
        )
        drift = self._sign * (north * cos - east * sin)
        steering = _GAIN * wrapped(start.yaw - math.atan(2 * drift) - pose.yaw)
        limit = settings.max_turn_rate
        return Velocity(self._sign * speed, max(-limit, min(steering, limit)))

    def extent(self) -> str | None:
        return spoken_distance(self._covered, self._unit)


class Rotation:
    """Adds up the turn as it goes, so that 180 degrees and more end where they should."""

    verb = "turn"

    def __init__(self, start: Pose, radians: float, settings: NavigatorSettings) -> None:
        self._yaw, self._goal, self._settings = start.yaw, radians, settings
        self._turned = 0.0

    def command(self, senses: Senses) -> Velocity | None:
        self._turned += wrapped(senses.pose.yaw - self._yaw)
        self._yaw = senses.pose.yaw
        remaining, settings = self._goal - self._turned, self._settings
        if -_OVERSHOOT_TOLERANCE < remaining * math.copysign(1, self._goal) < _ANGLE_TOLERANCE:
            return None
        rate = closing_speed(remaining, settings.max_turn_rate, settings.turn_acceleration)
        return Velocity(0.0, rate)

    def extent(self) -> str | None:
        degrees = round(abs(math.degrees(self._turned)))
        return f"{degrees} degree{'s' * (degrees != 1)}" if degrees else None
