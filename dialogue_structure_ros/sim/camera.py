"""A level pinhole camera, drawn by casting rays."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.sim.shapes import Shape
from dialogue_structure_ros.world.pose import Array, Pose

WIDTH, HEIGHT = 640, 480
FIELD_OF_VIEW = math.radians(80)
MOUNT_HEIGHT = 0.6

_FOCAL = WIDTH / 2 / math.tan(FIELD_OF_VIEW / 2)
_NEAR = 0.02
_SKY = np.array([0.72, 0.78, 0.85])
_LIGHT = np.array([0.35, 0.55, 0.76])
_CORNER_PAIRS = np.array(list(combinations(range(8), 2)))
_LEFT = ((WIDTH / 2 - 0.5 - np.arange(WIDTH)) / _FOCAL).astype(np.float32)[None, :]
_UP = ((HEIGHT / 2 - 0.5 - np.arange(HEIGHT)) / _FOCAL).astype(np.float32)[:, None]

Grid = NDArray[np.float32]
Patch = tuple[slice, slice]


def render(shapes: Sequence[Shape], pose: Pose) -> NDArray[np.uint8]:
    """RGB, of shape (HEIGHT, WIDTH, 3)."""
    cos, sin = math.cos(pose.yaw), math.sin(pose.yaw)
    axes = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])  # columns: ahead, left, up
    eye = np.array([pose.x, pose.y, MOUNT_HEIGHT])
    depth = np.full((HEIGHT, WIDTH), np.inf, np.float32)
    owner = np.full((HEIGHT, WIDTH), len(shapes), np.int32)
    light = np.ones((HEIGHT, WIDTH), np.float32)
    for nearest, index, patch in sorted(_in_view(shapes, eye, axes), key=lambda seen: seen[:2]):
        if depth[patch].max() > nearest:
            distance, shade = _cast(shapes[index], eye, axes, patch)
            nearer = (distance > _NEAR) & (distance < depth[patch])
            np.copyto(depth[patch], distance, where=nearer)
            np.copyto(owner[patch], index, where=nearer)
            np.copyto(light[patch], shade, where=nearer)
    # Dimming with distance tells parallel walls apart.
    light *= 0.7 + 0.3 / (1 + 0.25 * depth)
    colours = np.array([*(shape.colour for shape in shapes), _SKY])
    palette = (255 * (colours[:, None] * np.linspace(0, 1, 256)[:, None]) ** 0.7).astype(np.uint8)
    pixels = palette.reshape(-1, 3).take(owner * 256 + (light * 255).astype(np.uint8), axis=0)
    return np.asarray(pixels, np.uint8)


def _in_view(
    shapes: Sequence[Shape], eye: Array, axes: Array
) -> Iterator[tuple[float, int, Patch]]:
    """The least depth of each shape in view, and the patch of pixels that it can cover."""
    for index, shape in enumerate(shapes):
        points = (shape.corners - eye) @ axes
        ahead = points[:, 0] > _NEAR
        if not ahead.any():
            continue
        if not ahead.all():
            cut = _CORNER_PAIRS[ahead[_CORNER_PAIRS].sum(axis=1) == 1]
            a, b = points[cut[:, 0]], points[cut[:, 1]]
            on_near_plane = a + (b - a) * (_NEAR - a[:, :1]) / (b[:, :1] - a[:, :1])
            points = np.concatenate([points[ahead], on_near_plane])
        pixels = (WIDTH / 2, HEIGHT / 2) - _FOCAL * points[:, 1:] / points[:, :1]
        left, top = np.maximum(pixels.min(axis=0), 0).astype(int)
        right, bottom = np.minimum(pixels.max(axis=0) + 1, (WIDTH, HEIGHT)).astype(int)
        if left < right and top < bottom:
            yield float(points[:, 0].min()), index, (slice(top, bottom), slice(left, right))


def _cast(shape: Shape, eye: Array, axes: Array, patch: Patch) -> tuple[Grid, Grid]:
    """Each ray's depth to the shape (inf where it misses), and the light that falls there.

    Rays are followed in the frame where the shape is a unit solid. For an upright shape, each
    coordinate of a ray depends on its row alone or its column alone, so most arrays stay flat.
    """
    into_shape = shape.rotation.T / shape.half_size[:, None]
    origin = (into_shape @ (eye - shape.centre)).tolist()
    left, up = _LEFT[:, patch[1]], _UP[patch[0]]
    ray = [
        ahead
        + (across * left if abs(across) > 1e-9 else 0 * up)
        + (tilt * up if abs(tilt) > 1e-9 else 0)
        for ahead, across, tilt in (into_shape @ axes).tolist()
    ]
    light = (_LIGHT @ shape.rotation).tolist()
    curved = {"box": 0, "cylinder": 2, "sphere": 3}[shape.kind]
    entries, exits, shades = [], [], []
    with np.errstate(divide="ignore", invalid="ignore"):
        if curved:
            a = sum(ray[i] * ray[i] for i in range(curved))
            b = sum(ray[i] * origin[i] for i in range(curved))
            root = np.sqrt(b * b - a * (sum(value**2 for value in origin[:curved]) - 1))
            entries.append((-b - root) / a)
            exits.append((-b + root) / a)
            shades.append(sum(light[i] * (origin[i] + entries[0] * ray[i]) for i in range(curved)))
        for i in range(curved, 3):
            side = np.copysign(np.float32(1), ray[i])
            entries.append((-side - origin[i]) / ray[i])
            exits.append((side - origin[i]) / ray[i])
            shades.append(-side * light[i])
        entry, shade = entries[0], shades[0]
        for later, its_shade in zip(entries[1:], shades[1:], strict=True):
            shade = np.where(later > entry, its_shade, shade)
            entry = np.maximum(entry, later)
        hit = entry <= reduce(np.minimum, exits)
    return np.where(hit, entry, np.float32(np.inf)), np.asarray(0.72 + 0.28 * shade, np.float32)
