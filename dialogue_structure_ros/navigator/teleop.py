"""Driving by hand: a stick that must be held, and that a stop overrules."""

import math
from collections.abc import Callable

from dialogue_structure_ros.navigator.guard import (
    CREEPING_SPEED,
    BlindError,
    CannotContinueError,
    Guard,
)
from dialogue_structure_ros.navigator.motions import ramped
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import STILL, Pose, Velocity

PERIOD = 0.05
STICK_LIFETIME = 0.3
"""With a tick to notice, the robot is told to stop within 0.35 s of the last word."""
_WARNING_LIFETIME = 10.0
_CREEPING_RATE = 0.3


class Teleop:
    """Call `tick` every PERIOD. It sends nothing while idle, so other programs can drive."""

    def __init__(self, settings: NavigatorSettings, drive: Callable[[Velocity], None]) -> None:
        self.guard = Guard(settings)
        self.senses = self.guard.senses
        self.hindrance = ""
        """Why the robot is not following the stick."""
        self._settings, self._drive = settings, drive
        self._wanted = self._velocity = STILL
        self._held_at = self._odometry_came = -math.inf
        self._overruled = ""
        self._warned_at: dict[str, float] = {}

    def steer(self, forward: float, left: float, now: float) -> None:
        if not math.isfinite(forward + left):
            forward = left = 0.0
        self._held_at = now
        self._wanted = Velocity(
            self._settings.max_speed * _within(forward, 1.0),
            self._settings.max_turn_rate * _within(left, 1.0),
        )
        if self._wanted == STILL:
            self._overruled = ""
            self.tick(now)

    def stop(self) -> None:
        """The stick counts again only once it has been let go."""
        self._overruled = "Stopped. Let go before you drive on." * (self._wanted != STILL)
        self._velocity = STILL
        self._drive(STILL)

    def on_odometry(self, time: float, pose: Pose, now: float) -> None:
        self._odometry_came = now
        self.senses.add_odometry(time, pose)

    def tick(self, now: float) -> None:
        if now - self._held_at > STICK_LIFETIME:
            self._wanted = STILL
        wanted, was, settings = self._wanted, self._velocity, self._settings
        self.hindrance = ""
        if self._overruled and wanted != STILL:
            wanted, self.hindrance = STILL, self._overruled
        elif wanted != STILL:
            wanted = self._allowed(wanted, now)
        self._velocity = Velocity(
            ramped(was.linear, wanted.linear, settings.acceleration * PERIOD),
            ramped(was.angular, wanted.angular, settings.turn_acceleration * PERIOD),
        )
        if self._velocity != STILL or was != STILL:
            self._drive(self._velocity)

    def _allowed(self, wanted: Velocity, now: float) -> Velocity:
        """The person has the camera, so once warned they may creep on without the lidar."""
        guard = self.guard
        try:
            if now - self._odometry_came > self._settings.sensor_timeout:
                raise CannotContinueError("I get nothing from my odometry")
            if not guard.has_fresh_scan:
                raise CannotContinueError(guard.lidar_fault or "I get nothing from my lidar")
            return self._clear_of_obstacles(wanted)
        except CannotContinueError as error:
            warned_at, self._warned_at[str(error)] = self._warned_at.get(str(error)), now
            if warned_at is None or now - warned_at > _WARNING_LIFETIME:
                self._overruled = self.hindrance = f"Stopped: {error}. Press again to go on blind."
                return STILL
            if isinstance(error, BlindError):
                guard.may_turn_blind |= error.is_turn
                guard.may_move_blind = not error.is_turn
                return self._allowed(wanted, now)
            return Velocity(
                _within(wanted.linear, CREEPING_SPEED), _within(wanted.angular, _CREEPING_RATE)
            )
        finally:
            guard.may_move_blind = False

    def _clear_of_obstacles(self, wanted: Velocity) -> Velocity:
        guard, settings, backward = self.guard, self._settings, wanted.linear < 0
        speed = rate = 0.0
        if wanted.linear:
            room = guard.room(backward) - settings.stopping_gap
            speed = math.sqrt(settings.acceleration * room) if room > 0.01 else 0.0
            speed = min(speed, guard.top_speed(backward))
        if wanted.angular:
            rate = math.sqrt(settings.turn_acceleration * guard.room_to_turn(wanted.angular > 0))
        if (wanted.linear and not speed) or (wanted.angular and not rate):
            self.hindrance = "Something is in the way."
        return Velocity(_within(wanted.linear, speed), _within(wanted.angular, rate))


def _within(value: float, limit: float) -> float:
    return max(-limit, min(value, limit))
