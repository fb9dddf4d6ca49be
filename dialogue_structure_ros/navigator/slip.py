"""Tells from the lidar that the robot is held fast, while its wheels turn and odometry counts."""

import math

import numpy as np

from dialogue_structure_ros.world.pose import Array, Pose, wrapped
from dialogue_structure_ros.world.scan import Scan
from dialogue_structure_ros.world.senses import Senses

_STRIDE, _SWING = 0.08, math.radians(12)
"""A check is due after this much by odometry."""
_CHORD = math.radians(2.5)
_TOLERANCE = 0.05
_TRUST_IN_ODOMETRY = 1.0
"""As a number of beams. It decides where the scans cannot, as along a bare corridor."""


class SlipWatch:
    def __init__(self) -> None:
        self._reference: tuple[Scan, Pose] | None = None
        self._shortfall = (0.0, 0.0)

    def overcount(self, senses: Senses, is_last: bool = False) -> tuple[float, float] | None:
        """The metres and radians that odometry has counted in vain, if the robot is held."""
        if (placed := senses.placed_scan()) is None:
            return None
        (earlier, start), (scan, end) = (reference := self._reference or placed), placed
        self._reference = reference
        counted = np.append(
            start.to_local(np.array([[end.x, end.y]])), wrapped(end.yaw - start.yaw)
        )
        size = np.array([_STRIDE, _STRIDE, _SWING])
        if np.linalg.norm(counted / size) < (0.5 if is_last else 1):
            return None
        self._reference = placed
        seen = _motion_between(earlier, scan, counted)
        followed = float((seen / size) @ (counted / size) / np.sum((counted / size) ** 2))
        lost = 1 - min(max(followed, 0.0), 1.0)
        before, self._shortfall = (
            self._shortfall,
            (lost * math.hypot(*counted[:2]), lost * abs(counted[2])),
        )
        if followed > 0.4:
            return None
        now = senses.mount.placed_at(senses.pose)
        return (
            before[0] + self._shortfall[0] + now.distance_to(end.x, end.y),
            before[1] + self._shortfall[1] + abs(wrapped(now.yaw - end.yaw)),
        )


def _motion_between(earlier: Scan, later: Scan, guess: Array) -> Array:
    """(ahead, left, turn), by fitting the later points to the earlier scan's surfaces."""
    is_hit = np.isfinite(earlier.ranges)
    bearings = (earlier.angles[is_hit] + math.pi) % math.tau - math.pi
    order = bearings.argsort()
    bearings, walls = bearings[order], (earlier.ranges[is_hit] * np.exp(1j * bearings))[order]
    is_hit = np.isfinite(later.ranges)
    points = later.ranges[is_hit] * np.exp(1j * later.angles[is_hit])
    if min(len(walls), len(points)) < 10:
        return guess

    def fit(motion: Array) -> tuple[Array, Array, Array]:
        """Each point's distance from a surface, its weight, and how the motion changes it."""
        turned = points * np.exp(1j * motion[2])
        moved = turned + complex(motion[0], motion[1])
        left, middle, right = (
            walls[np.searchsorted(bearings, np.angle(moved) + side).clip(0, len(walls) - 1)]
            for side in (_CHORD, 0, -_CHORD)
        )
        chord = left - right
        normal = 1j * chord / np.maximum(np.abs(chord), 1e-9)
        misfit = ((moved - middle) * normal.conj()).real
        is_surface = np.abs(chord) < 0.5 * np.abs(middle)  # a longer chord spans an edge
        slopes = np.column_stack([normal.real, normal.imag, (1j * turned * normal.conj()).real])
        return misfit, is_surface / (1 + (misfit / _TOLERANCE) ** 2), slopes

    # The fit is local, so it starts from a standstill if that is clearly the nearer.
    motion = np.zeros(3) if fit(np.zeros(3))[1].sum() > 1.2 * fit(guess)[1].sum() else guess
    for _ in range(6):
        misfit, weights, slopes = fit(motion)
        stiffness = slopes.T * weights @ slopes + _TRUST_IN_ODOMETRY * np.eye(3)
        pull = slopes.T @ (weights * misfit) + _TRUST_IN_ODOMETRY * (motion - guess)
        motion = motion - np.linalg.solve(stiffness, pull)
    return motion
