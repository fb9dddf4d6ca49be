"""Load a world from SDFormat. Whatever cannot be simulated is refused by name, never left out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

import numpy as np

from dialogue_structure_ros.errors import InputError, read_bytes
from dialogue_structure_ros.sim.shapes import Shape
from dialogue_structure_ros.world.pose import Array

_PLANE_THICKNESS = 0.002


@dataclass(frozen=True)
class World:
    """As in Gazebo, sensors see the visuals and the robot bumps into the collisions."""

    visuals: list[Shape]
    collisions: list[Shape]


def read_sdf(path: Path) -> tuple[Element, Element]:
    """The <sdf> element, and its <world>."""
    try:
        root = fromstring(read_bytes(path, limit=8_000_000))
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(path, error) from error
    if (world := root.find("world")) is None:
        raise InputError(path, "there is no <world> under <sdf>")
    return root, world


def load_world(path: Path) -> World:
    try:
        parts = list(_parts(read_sdf(path)[1], np.eye(4)))
    except (ValueError, RecursionError) as error:
        raise InputError(path, error) from error
    return World(*([shape for tag, shape in parts if tag == t] for t in ("visual", "collision")))


def _parts(parent: Element, frame: Array) -> Iterator[tuple[str, Shape]]:
    for child in parent:
        if child.tag in ("include", "actor", "population"):
            raise ValueError(f"<{child.tag}> is not supported; write the model out in primitives")
        try:
            if child.tag in ("model", "link"):
                yield from _parts(child, frame @ _pose(child))
            elif child.tag in ("visual", "collision"):
                yield child.tag, _shape(child, frame @ _pose(child))
        except ValueError as error:
            raise ValueError(f"{child.tag} {child.get('name')!r}: {error}") from None


def _numbers(element: Element, path: str, default: str, *counts: int) -> list[float]:
    text = (element.findtext(path) or "").strip() or default
    try:
        values = [float(word) for word in text.split()]
    except ValueError:
        values = []
    if len(values) not in counts or not all(map(math.isfinite, values)):
        raise ValueError(f"<{path}> must be {counts[0]} number(s), not {text!r}")
    return values


def _pose(element: Element) -> Array:
    attributes = next((pose.attrib for pose in element.findall("pose")), {})
    if attributes.get("relative_to") or attributes.get("rotation_format") == "quat_xyzw":
        raise ValueError("<pose> must be x y z roll pitch yaw, relative to its parent")
    *position, roll, pitch, yaw = _numbers(element, "pose", "0 0 0 0 0 0", 6)
    scale = math.pi / 180 if attributes.get("degrees", "").lower() in ("true", "1") else 1
    frame = np.eye(4)
    frame[:3, 3] = position
    for angle, (a, b) in ((yaw, (0, 1)), (pitch, (2, 0)), (roll, (1, 2))):
        turn, cos, sin = np.eye(4), math.cos(angle * scale), math.sin(angle * scale)
        turn[[a, a, b, b], [a, b, a, b]] = cos, -sin, sin, cos
        frame = frame @ turn
    return frame


def _shape(element: Element, frame: Array) -> Shape:
    if (geometry := element.find("geometry/*")) is None:
        raise ValueError("it has no <geometry>")
    if geometry.tag == "box":
        size = _numbers(geometry, "size", "1 1 1", 3)
    elif geometry.tag in ("cylinder", "sphere"):
        size = 3 * [2 * _numbers(geometry, "radius", "1", 1)[0]]
        if geometry.tag == "cylinder":
            size[2] = _numbers(geometry, "length", "1", 1)[0]
    elif geometry.tag == "plane" and _numbers(geometry, "normal", "0 0 1", 3) == [0, 0, 1]:
        size = [*_numbers(geometry, "size", "1 1", 2), _PLANE_THICKNESS]
    else:
        raise ValueError(f"<{geometry.tag}> is not supported; use box, cylinder, sphere or a floor")
    if min(size) <= 0:
        raise ValueError("its size must be above zero")
    colour = np.array(_numbers(element, "material/diffuse", "0.7 0.7 0.7", 4, 3)[:3]).clip(0, 1)
    return Shape(
        kind="cylinder"
        if geometry.tag == "cylinder"
        else "sphere"
        if geometry.tag == "sphere"
        else "box",
        centre=frame[:3, 3],
        rotation=frame[:3, :3],
        half_size=np.array(size) / 2,
        colour=colour,
    )
