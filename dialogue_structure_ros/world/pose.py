"""Poses on the floor. As REP 103 has it, x is east, y is north and yaw turns left from east."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def wrapped(angle: float) -> float:
    """The same direction, between -pi and pi."""
    return math.remainder(angle, math.tau)


@dataclass(frozen=True, slots=True)
class Pose:
    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0

    def distance_to(self, x: float, y: float) -> float:
        return math.hypot(x - self.x, y - self.y)

    def bearing_to(self, x: float, y: float) -> float:
        """How far to turn left to face the point."""
        return wrapped(math.atan2(y - self.y, x - self.x) - self.yaw)

    def change_from(self, earlier: "Pose") -> float:
        """Metres and radians added together, for telling whether the robot has stirred."""
        return self.distance_to(earlier.x, earlier.y) + abs(wrapped(self.yaw - earlier.yaw))

    def _axes(self) -> Array:
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.array([[cos, sin], [-sin, cos]])

    def to_local(self, points: Array) -> Array:
        """Points of shape (n, 2) as (ahead, left) of this pose."""
        local: Array = (points - (self.x, self.y)) @ self._axes().T
        return local

    def to_world(self, points: Array) -> Array:
        world: Array = points @ self._axes() + (self.x, self.y)
        return world


@dataclass(frozen=True, slots=True)
class Velocity:
    """Metres a second forward, and radians a second to the left."""

    linear: float = 0.0
    angular: float = 0.0


STILL = Velocity()
