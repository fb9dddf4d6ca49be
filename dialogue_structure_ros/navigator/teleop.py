"""Driving by hand: a stick that must be held, and that a stop overrules."""

import math
from collections.abc import Callable

from dialogue_structure_ros.navigator.navigator import ramped
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import STILL, Velocity
from dialogue_structure_ros.world.senses import Senses

PERIOD = 0.05
STICK_LIFETIME = 0.3
"""With a tick to notice, the robot is told to stop within 0.35 s of the last word."""


class Teleop:
    """Call `tick` every PERIOD. It sends nothing while idle, so other programs can drive."""

    def __init__(self, settings: NavigatorSettings, drive: Callable[[Velocity], None]) -> None:
        self.senses = Senses()
        self.hindrance = ""
        """Why the robot is not following the stick."""
        self._settings, self._drive = settings, drive
        self._wanted = self._velocity = STILL
        self._held_at = -math.inf
        self._overruled = False

    def steer(self, forward: float, left: float, now: float) -> None:
        if not math.isfinite(forward + left):
            forward = left = 0.0
        self._held_at = now
        self._wanted = Velocity(
            self._settings.max_speed * max(-1.0, min(forward, 1.0)),
            self._settings.max_turn_rate * max(-1.0, min(left, 1.0)),
        )
        if self._wanted == STILL:
            self._overruled = False
            self.tick(now)

    def stop(self) -> None:
        """The stick counts again only once it has been let go."""
        self._overruled, self._velocity = self._wanted != STILL, STILL
        self._drive(STILL)

    def tick(self, now: float) -> None:
        if now - self._held_at > STICK_LIFETIME:
            self._wanted = STILL
        wanted, was, settings = self._wanted, self._velocity, self._settings
        self.hindrance = ""
        if self._overruled and wanted != STILL:
            wanted, self.hindrance = STILL, "Stopped. Let go before you drive on."
        elif wanted.linear:
            limit = self._safe_speed(backward=wanted.linear < 0)
            self.hindrance = "" if limit else "Something is in the way."
            speed = math.copysign(
                min(abs(wanted.linear), limit, self.senses.speed_limit), wanted.linear
            )
            wanted = Velocity(speed, wanted.angular)
        self._velocity = Velocity(
            ramped(was.linear, wanted.linear, settings.acceleration * PERIOD),
            ramped(was.angular, wanted.angular, settings.turn_acceleration * PERIOD),
        )
        if self._velocity != STILL or was != STILL:
            self._drive(self._velocity)

    def _safe_speed(self, backward: bool) -> float:
        """Without a fresh scan there is no limit: the person has the camera."""
        senses, settings = self.senses, self._settings
        if not (senses.has_odometry and senses.scan):
            return math.inf
        if abs(senses.time - senses.scan.time) > settings.sensor_timeout:
            return math.inf
        room = senses.free_distance(settings.robot_radius, backward) - settings.stopping_gap
        return math.sqrt(settings.acceleration * room) if room > 0.01 else 0.0
