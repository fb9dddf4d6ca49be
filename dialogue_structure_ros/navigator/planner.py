"""Paths over a grid of what is mapped or has been seen. The rest of the floor counts as free."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt
from skimage.graph import MCP_Geometric

from dialogue_structure_ros.world.pose import Array, Pose
from dialogue_structure_ros.world.scan import Scan
from dialogue_structure_ros.world.site import Site

_FINEST_CELL = 0.08
_MAX_CELLS = 250_000
_SURE_RANGE, _BESIDE_A_BEAM = 4.0, math.cos(math.radians(2))
_BORDER = 3.0
_DETOUR = 12.0
_COMFORT = 0.45
# The floor plan only steers the search. The lidar alone says what cannot be passed.
_PLANNED_WALL_COST = 400.0


class Planner:
    def __init__(
        self, site: Site, mapped: Array, start: Pose, goal: shapely.Geometry, clearance: float
    ) -> None:
        covered = [site.walls, goal, shapely.Point(start.x, start.y)]
        low, high = shapely.total_bounds(covered).reshape(2, 2)
        mapped = mapped[((low - _DETOUR < mapped) & (mapped < high + _DETOUR)).all(axis=1)]
        points = np.vstack([mapped, low, high])
        bounds = points.min(axis=0), points.max(axis=0)
        self._origin, size = bounds[0] - _BORDER, bounds[1] - bounds[0] + 2 * _BORDER
        self._cell = max(_FINEST_CELL, float(np.sqrt(size.prod() / _MAX_CELLS)))
        self._clearance = clearance
        self._occupied = np.zeros(np.ceil(size / self._cell).astype(int), bool)
        self._mapped = np.zeros_like(self._occupied)
        self._mapped[self._cells(mapped)] = True
        self._prior = np.ones(self._occupied.shape)
        walls = shapely.get_coordinates(shapely.segmentize(site.walls, self._cell / 2))
        for shift in ((0, 0), (self._cell, 0), (0, self._cell)):  # thick enough to bar diagonals
            self._prior[self._cells(walls + shift)] = _PLANNED_WALL_COST
        east, north = self._places(np.indices(self._occupied.shape).T).T
        self._goal = shapely.contains_xy(goal, east, north)

    def _cells(self, points: Array) -> tuple[NDArray[np.int_], ...]:
        cells = np.rint((points - self._origin) / self._cell).astype(int)
        return tuple(cells[((cells >= 0) & (cells < self._occupied.shape)).all(axis=1)].T)

    def _places(self, cells: NDArray[np.int_]) -> Array:
        places: Array = cells * self._cell + self._origin
        return places

    def observe(self, points: Array) -> None:
        self._occupied[self._cells(points)] = True

    def clear(self, scan: Scan, lidar: Pose) -> None:
        """Forgets what the beams now pass through, such as a person who has walked on."""
        cells = np.argwhere(self._occupied)
        ahead, left = lidar.to_local(self._places(cells)).T
        distance, bearing = np.hypot(ahead, left), np.arctan2(left, ahead)
        order = np.argsort(angles := scan.angles % math.tau)
        angles, ranges = angles[order], np.nan_to_num(scan.ranges[order], nan=0.0)
        is_clear = np.ones(len(cells), bool)
        for share in np.linspace(-1, 1, 5):  # of the cell's width, and a little more
            aim = (bearing + share * np.arctan2(self._cell, distance)) % math.tau
            beam = np.searchsorted(angles, aim) % len(angles)
            is_swept = np.cos(angles[beam] - aim) > _BESIDE_A_BEAM
            is_clear &= is_swept & (ranges[beam] > distance + 2 * self._cell)
        self._occupied[tuple(cells[is_clear & (distance < _SURE_RANGE)].T)] = False

    def path(self, pose: Pose, near: tuple[float, float] | None) -> Array | None:
        """Points from the robot to the nearest free part of the goal. None if there is no way."""
        gap = np.full(self._occupied.shape, np.inf)
        if (solid := self._occupied | self._mapped).any():
            gap = distance_transform_edt(~solid, sampling=self._cell)
        start = np.column_stack(self._cells(np.array([[pose.x, pose.y]])))
        ends = np.argwhere(self._goal & (gap >= self._clearance + self._cell))
        if not len(start) or not len(ends):
            return None
        if near:
            off_target = np.hypot(*(self._places(ends) - near).T)
            ends = ends[off_target < off_target.min() + _COMFORT]
        crowding = np.clip(1 - (gap - self._clearance) / _COMFORT, 0, None)
        cost = self._prior + 20 * crowding**2
        # A robot that is already too near something may still move away from it.
        cost[gap < min(self._clearance, gap[tuple(start[0])])] = np.inf
        search = MCP_Geometric(cost)
        totals = search.find_costs(start, ends, find_all_ends=False)[0][tuple(ends.T)]
        if not np.isfinite(totals.min()):
            return None
        return self._places(np.array(search.traceback(ends[totals.argmin()])))
