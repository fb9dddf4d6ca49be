"""The map that the lidar has drawn so far."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Scan

CELL = 0.05
_UNKNOWN, _FREE, _SOLID = range(3)
_COLOURS = (0, 0, 0, 255, 255, 255, 30, 41, 59)
_REACH = 10.0
"""Farther out, neighbouring beams are too far apart to vouch for what lies between them."""
_SAME_WALL = 0.35
_SHARES = np.linspace(0, 1, round(_SAME_WALL / CELL) + 2)[:, None, None]
_MOST_CELLS = 5000
_MARGIN = 64


class Explored:
    """The grid grows with the area seen, up to 250 m a side. A scan from beyond is left out."""

    def __init__(self) -> None:
        self._cells: NDArray[np.uint8] = np.zeros((0, 0), np.uint8)  # [north, east]
        self._origin = np.zeros(2, int)
        self._drawn_from: Pose | None = None

    @property
    def area(self) -> float:
        """The open floor that has been seen, in square metres."""
        return float(np.count_nonzero(self._cells == _FREE)) * CELL**2

    def add(self, scan: Scan, pose: Pose) -> bool:
        """Returns whether the map changed."""
        if len(scan.ranges) < 2 or (self._drawn_from and pose.change_from(self._drawn_from) < 0.15):
            return False
        self._drawn_from = pose
        ranges = np.nan_to_num(scan.ranges, nan=0.0, posinf=_REACH, neginf=0.0).clip(0, _REACH)
        is_hit = (ranges > 0) & (ranges < _REACH)
        angles = scan.angles + pose.yaw
        ends = np.column_stack([np.cos(angles), np.sin(angles)]) * ranges[:, None]
        outline = np.floor((np.vstack([ends, (0, 0)]) + np.array([pose.x, pose.y])) / CELL)
        low, high = outline.min(axis=0), outline.max(axis=0) + 1
        if np.abs(outline).max() > 1e9 or not self._cover(low.astype(int), high.astype(int)):
            return False
        outline = (outline - low).astype(int)
        width, height = (high - low).astype(int).tolist()
        patch = Image.new("L", (width, height))
        ImageDraw.Draw(patch).polygon(outline.ravel().tolist(), fill=_FREE)
        seen = np.array(patch)
        joined = is_hit[1:] & is_hit[:-1] & (np.hypot(*np.diff(ends, axis=0).T) < _SAME_WALL)
        starts, steps = outline[:-2][joined], np.diff(outline[:-1], axis=0)[joined]
        between = np.rint(starts + steps * _SHARES).astype(int).reshape(-1, 2)
        walls = np.vstack([outline[:-1][is_hit], between])
        seen[walls[:, 1], walls[:, 0]] = _SOLID
        x, y = low.astype(int) - self._origin
        known = self._cells[y : y + height, x : x + width]
        if changed := bool((seen > known).any()):
            np.maximum(known, seen, out=known)
        return changed

    def _cover(self, low: NDArray[np.int_], high: NDArray[np.int_]) -> bool:
        if not self._cells.size:
            self._origin = low
        size = np.array(self._cells.shape[::-1])
        before, after = self._origin - low, high - self._origin - size
        before, after = (np.where(need > 0, need + _MARGIN, 0) for need in (before, after))
        if (size + before + after).max() > _MOST_CELLS:
            return False
        if before.any() or after.any():
            self._cells = np.pad(self._cells, ((before[1], after[1]), (before[0], after[0])))
            self._origin = self._origin - before
        return True

    def snapshot(self) -> tuple[Image.Image, list[float]] | None:
        """A picture with north up, and its west, south, width and height in metres."""
        rows, columns = (np.flatnonzero(self._cells.any(axis=axis)) for axis in (1, 0))
        if not rows.size:
            return None
        cells = self._cells[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        picture = Image.fromarray(cells[::-1].copy())
        picture.putpalette(_COLOURS)
        corner = self._origin + np.array([columns[0], rows[0]])
        return picture, [round(float(CELL * value), 2) for value in (*corner, *picture.size)]


def png(picture: Image.Image) -> bytes:
    encoded = io.BytesIO()
    picture.save(encoded, "PNG", transparency=_UNKNOWN, compress_level=3)
    return encoded.getvalue()
