"""The convex solids that a world is made of."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np
import shapely

from dialogue_structure_ros.world.pose import Array

_CIRCLE = [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 24, False)]
_UNIT_VERTICES = {
    "box": np.array(list(product((-1.0, 1.0), repeat=3))),
    "cylinder": np.array([(x, y, z) for x, y in _CIRCLE for z in (-1, 1)]),
    "sphere": np.array(
        [
            (x * np.cos(latitude), y * np.cos(latitude), np.sin(latitude))
            for x, y in _CIRCLE[::2]
            for latitude in np.linspace(-np.pi / 2, np.pi / 2, 7)
        ]
    ),
}


@dataclass(frozen=True, eq=False)
class Shape:
    """A unit solid that is scaled by `half_size`, then rotated, then moved to `centre`."""

    kind: Literal["box", "cylinder", "sphere"]
    centre: Array
    rotation: Array
    half_size: Array
    colour: Array

    def _placed(self, kind: str) -> Array:
        placed: Array = _UNIT_VERTICES[kind] * self.half_size @ self.rotation.T + self.centre
        return placed

    @cached_property
    def corners(self) -> Array:
        """Of the box round it. Shape (8, 3)."""
        return self._placed("box")

    def footprint(self, low: float, high: float) -> shapely.Geometry:
        """The shadow on the floor of the part between two heights."""
        vertices = self._placed(self.kind)
        heights = vertices[:, 2]
        points = [vertices[(low <= heights) & (heights <= high)]]
        for level in (low, high):
            below, above = vertices[heights < level, None], vertices[None, heights > level]
            share = (level - below[..., 2:]) / (above[..., 2:] - below[..., 2:])
            points.append((below + share * (above - below)).reshape(-1, 3))
        outline = np.concatenate(points)[:, :2]
        return shapely.MultiPoint(outline).convex_hull
