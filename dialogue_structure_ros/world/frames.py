"""A tree of coordinate frames, as TF publishes it. Only the latest transforms are kept."""

import math
from collections.abc import Sequence

import numpy as np

from dialogue_structure_ros.world.pose import Array, Pose

_LEVEL = math.cos(math.radians(10))
_DEEPEST = 100


class Frames:
    def __init__(self) -> None:
        self._parents: dict[str, tuple[str, Sequence[float], Sequence[float]]] = {}

    def add(
        self, parent: str, child: str, shift: Sequence[float], quaternion: Sequence[float]
    ) -> None:
        """The quaternion is x, y, z, w."""
        self._parents[child.lstrip("/")] = (parent.lstrip("/"), shift, quaternion)

    def place_of(self, frame: str, within: str) -> tuple[Pose, bool] | None:
        """Its pose, and whether it is upside down. None if they are not joined, or not level."""
        (root, placed), (other_root, base) = self._from_root(frame), self._from_root(within)
        if root != other_root or not np.isfinite(placed + base).all():
            return None
        found = np.linalg.solve(base, placed)
        if abs(found[2, 2]) < _LEVEL:
            return None
        x, y, yaw = found[0, 3], found[1, 3], math.atan2(found[1, 0], found[0, 0])
        return Pose(float(x), float(y), yaw), bool(found[2, 2] < 0)

    def _from_root(self, frame: str) -> tuple[str, Array]:
        frame, matrix = frame.lstrip("/"), np.eye(4)
        for _ in range(_DEEPEST):  # a faulty tree may loop
            if frame not in self._parents:
                break
            frame, shift, (*axis, scalar) = self._parents[frame]
            step, cross = np.eye(4), np.cross(np.eye(3), axis)
            step[:3, :3] += 2 * (scalar * cross + cross @ cross)
            step[:3, 3] = shift
            matrix = step @ matrix
        return frame, matrix
