"""The robot's outline on the floor, and how far that can move among obstacles."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from dialogue_structure_ros.world.pose import Array

SIDE_MARGIN = 0.03
_SKIN = 0.02
_TURNS = np.radians(np.arange(2, 62, 2))


class Body:
    """A disc of `radius`, or the hull of `corners`. Points are (ahead, left) of the robot."""

    def __init__(self, radius: float, corners: Sequence[tuple[float, float]] = ()) -> None:
        self.is_round = not corners
        self.outline = (
            shapely.MultiPoint(corners).convex_hull
            if corners
            else shapely.Point(0, 0).buffer(radius)
        )
        self.radius = float(np.hypot(*shapely.get_coordinates(self.outline).T).max())
        self._core = self.outline.buffer(-_SKIN)
        self._padded = self.outline.buffer(SIDE_MARGIN)
        shapely.prepare([self.outline, self._core, self._padded])
        west, south, east, north = self._padded.bounds
        self._sides = np.linspace(south + 1e-6, north - 1e-6, 201)
        cuts = shapely.linestrings([[(west, side), (east, side)] for side in self._sides])
        self._back, _, self._front, _ = shapely.bounds(shapely.intersection(cuts, self._padded)).T

    def holds(self, points: Array) -> NDArray[np.bool_]:
        """A point this far inside is a part of the robot itself, such as a mast."""
        return np.asarray(shapely.contains_xy(self._core, *points.T))

    def free_distance(self, points: Array, backward: bool = False) -> float:
        ahead, left = points[(self._sides[0] < points[:, 1]) & (points[:, 1] < self._sides[-1])].T
        back, front = (np.interp(left, self._sides, edge) for edge in (self._back, self._front))
        gaps = back - ahead if backward else ahead - front
        return float(gaps[gaps > (back - front) / 2].min(initial=math.inf))

    def free_turn(self, points: Array, to_left: bool) -> float:
        """In radians; infinite if nothing is met within 60 degrees."""
        near = points[np.hypot(*points.T) < self.radius + SIDE_MARGIN]
        if self.is_round or not len(near):
            return math.inf
        turns = np.exp(-1j * _TURNS if to_left else 1j * _TURNS)
        swept = turns[:, None] * (near[:, 0] + 1j * near[:, 1])
        # What is within the margin already stops a turn only if it would be touched.
        is_met = np.where(
            shapely.contains_xy(self._padded, *near.T),
            shapely.contains_xy(self.outline, swept.real, swept.imag),
            shapely.contains_xy(self._padded, swept.real, swept.imag),
        ).any(axis=1)
        return float(_TURNS[is_met.argmax()] - _TURNS[0]) if is_met.any() else math.inf
