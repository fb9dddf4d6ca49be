"""Straight moves and turns on the spot."""

import math
from typing import Protocol

from dialogue_structure_ros.navigator.guard import CannotContinueError, Guard
from dialogue_structure_ros.world.pose import Velocity, wrapped
from dialogue_structure_ros.world.steps import METRES_PER, distance

_GAIN = 3.0
_DISTANCE_TOLERANCE = 0.002
_ANGLE_TOLERANCE = math.radians(0.05)
_OVERSHOOT_TOLERANCE = math.radians(1)
_LONGEST_OPEN_RUN = 50.0


class Motion(Protocol):
    verb: str

    def command(self) -> Velocity | None:
        """Called on each odometry reading. None once it is finished."""

    def discount(self, metres: float, radians: float) -> None:
        """Odometry has counted this much that did not happen."""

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


def turning_rate(guard: Guard, angle: float, deceleration: float) -> float:
    room = guard.room_to_turn(to_left=angle > 0)
    gap = math.copysign(min(abs(angle), room), angle)
    return closing_speed(gap, guard.settings.max_turn_rate, deceleration)


class Straight:
    """`metres` is negative for backward, and infinite for as far as the way is clear."""

    verb = "move"

    def __init__(self, guard: Guard, metres: float, unit: str) -> None:
        self._guard, self._start, self._unit = guard, guard.senses.pose, unit
        self._goal, self._sign = abs(metres), math.copysign(1, metres)
        self._covered = 0.0

    def command(self) -> Velocity | None:
        guard, start, backward = self._guard, self._start, self._sign < 0
        pose, settings = guard.senses.pose, guard.settings
        east, north = pose.x - start.x, pose.y - start.y
        cos, sin = math.cos(start.yaw), math.sin(start.yaw)
        self._covered = self._sign * (east * cos + north * sin)
        remaining = self._goal - self._covered
        if remaining < _DISTANCE_TOLERANCE:
            return None
        if math.isinf(self._goal) and self._covered > _LONGEST_OPEN_RUN:
            raise CannotContinueError("I have met nothing to stop at")
        clear = guard.room(backward) - settings.stopping_gap
        if clear < 2 * _DISTANCE_TOLERANCE:
            if math.isinf(self._goal) and self.extent():
                return None
            raise CannotContinueError("something is in the way")
        speed = closing_speed(
            min(remaining, clear), guard.top_speed(backward), settings.acceleration
        )
        drift = self._sign * (north * cos - east * sin)
        steering = _GAIN * wrapped(start.yaw - math.atan(2 * drift) - pose.yaw)
        limit = settings.max_turn_rate
        return Velocity(self._sign * speed, max(-limit, min(steering, limit)))

    def discount(self, metres: float, radians: float) -> None:
        self._covered -= metres

    def extent(self) -> str | None:
        return spoken_distance(self._covered, self._unit)


class Rotation:
    """Adds up the turn as it goes, so that 180 degrees and more end where they should."""

    verb = "turn"

    def __init__(self, guard: Guard, radians: float) -> None:
        self._guard, self._yaw, self._goal = guard, guard.senses.pose.yaw, radians
        self._turned = 0.0

    def command(self) -> Velocity | None:
        guard, yaw = self._guard, self._guard.senses.pose.yaw
        self._turned, self._yaw = self._turned + wrapped(yaw - self._yaw), yaw
        remaining = self._goal - self._turned
        if -_OVERSHOOT_TOLERANCE < remaining * math.copysign(1, self._goal) < _ANGLE_TOLERANCE:
            return None
        if not (rate := turning_rate(guard, remaining, guard.settings.turn_acceleration)):
            raise CannotContinueError("something is in the way")
        return Velocity(0.0, rate)

    def discount(self, metres: float, radians: float) -> None:
        self._turned = math.copysign(max(abs(self._turned) - radians, 0.0), self._turned)

    def extent(self) -> str | None:
        degrees = round(abs(math.degrees(self._turned)))
        return f"{degrees} degree{'s' * (degrees != 1)}" if degrees else None


def ramped(current: float, wanted: float, step: float) -> float:
    """Speeding up is gradual. Slowing down is never held back."""
    so_far = abs(current) if current * wanted > 0 else 0.0
    return math.copysign(min(abs(wanted), so_far + step), wanted)
