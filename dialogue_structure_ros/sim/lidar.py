"""A planar lidar that sees all round."""

import math
from collections.abc import Iterable

import numpy as np
import shapely

from dialogue_structure_ros.sim.shapes import Shape
from dialogue_structure_ros.world.pose import Array, Pose

HEIGHT = 0.15
MAX_RANGE = 12.0
BEAMS = 360
BEAM_SPACING = math.tau / BEAMS
ANGLES = np.arange(BEAMS) * BEAM_SPACING - math.pi


class Lidar:
    def __init__(self, shapes: Iterable[Shape]) -> None:
        solid = shapely.union_all([shape.footprint(HEIGHT, HEIGHT) for shape in shapes])
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(solid)))
        edges = [np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]
        self._edges = np.concatenate(edges or [np.empty((0, 2, 2))])

    def ranges(self, pose: Pose) -> Array:
        """Each edge is tested against only the beams that cross it."""
        ends = pose.to_local(self._edges.reshape(-1, 2)).reshape(-1, 2, 2)
        start, along = ends[:, 0], ends[:, 1] - ends[:, 0]
        bearings = (np.arctan2(ends[..., 1], ends[..., 0]) + math.pi) / BEAM_SPACING
        sweep = (bearings[:, 1] - bearings[:, 0] + BEAMS / 2) % BEAMS - BEAMS / 2
        lowest = bearings[:, 0] + np.minimum(sweep, 0)
        first = np.ceil(lowest - 1e-9).astype(int)
        counts = np.floor(lowest + np.abs(sweep) + 1e-9).astype(int) - first + 1
        edge = np.repeat(np.arange(len(ends)), counts)
        beam = (np.arange(len(edge)) - (counts.cumsum() - counts - first)[edge]) % BEAMS
        offset = (start[:, 0] * along[:, 1] - start[:, 1] * along[:, 0])[edge]
        slant = np.cos(ANGLES)[beam] * along[edge, 1] - np.sin(ANGLES)[beam] * along[edge, 0]
        crossed = np.abs(slant) > 1e-9
        ranges = np.full(BEAMS, np.inf)
        np.minimum.at(ranges, beam[crossed], offset[crossed] / slant[crossed])
        ranges[ranges > MAX_RANGE] = np.inf
        return ranges
