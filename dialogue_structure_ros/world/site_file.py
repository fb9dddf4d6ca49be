"""Read a site's map from YAML. docs/site.md gives the format."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import shapely
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
)

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.validation import listed, validated
from dialogue_structure_ros.world.site import Doorway, Landmark, Room, Site, head_noun
from dialogue_structure_ros.yaml_files import read_mapping

MAX_SPAN = 200.0

_Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"\w", max_length=80),
    AfterValidator(lambda name: " ".join(name.split())),
]
_Names = Annotated[list[_Name], BeforeValidator(listed)]
_Coordinate = Annotated[float, Field(allow_inf_nan=False)]
_Point = Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(listed)]
_Size = Annotated[float, Field(gt=0, lt=MAX_SPAN)]


class _Entry(BaseModel, extra="forbid"):
    also_called: _Names = []


class _Room(_Entry):
    name: _Name
    corners: list[_Point] = Field(min_length=2)


class _Doorway(_Entry):
    between: Annotated[tuple[_Name, _Name], BeforeValidator(listed)]
    at: _Point
    name: _Name | None = None
    width: _Size = 1.2


class _Object(_Entry):
    name: _Name
    at: _Point
    kind: _Name | None = None
    radius: _Size = 0.3


class _Site(BaseModel, extra="forbid"):
    rooms: Annotated[list[_Room], BeforeValidator(listed)] = []
    doorways: Annotated[list[_Doorway], BeforeValidator(listed)] = []
    objects: Annotated[list[_Object], BeforeValidator(listed)] = []


def load_site(path: Path | None) -> Site:
    return site_from(read_mapping(path), path) if path else Site()


def site_from(written: object, source: Path | str) -> Site:
    try:
        return _site(validated(written, _Site, source))
    except ValueError as error:
        raise InputError(source, error) from error


def _site(written: _Site) -> Site:
    plan = Site(tuple(map(_room, written.rooms)))
    doorways = tuple(_doorway(entry, plan) for entry in written.doorways)
    objects = tuple(_object(entry, plan) for entry in written.objects)
    landmarks = (*plan.rooms, *doorways, *objects)
    if not landmarks:
        raise ValueError("it lists no rooms, doorways or objects")
    name, uses = Counter(landmark.name for landmark in landmarks).most_common(1)[0]
    if uses > 1:
        raise ValueError(f"{uses} things are named {name!r}; give each its own name")
    places = [room.outline for room in plan.rooms] + [shapely.Point(o.x, o.y) for o in landmarks]
    west, south, east, north = shapely.total_bounds(places)
    if max(east - west, north - south) > MAX_SPAN:
        raise ValueError(f"the site spans more than {MAX_SPAN:g} m; are its units metres?")
    return Site(plan.rooms, doorways, objects)


def _room(entry: _Room) -> Room:
    corners = entry.corners
    outline = (
        shapely.box(*corners[0], *corners[1]) if len(corners) == 2 else shapely.Polygon(corners)
    )
    if not outline.is_valid or not outline.area:
        raise ValueError(f"room {entry.name!r}: its corners must go round it, in order")
    middle = outline.centroid if outline.contains(outline.centroid) else outline.point_on_surface()
    nouns = (entry.name, *entry.also_called)
    return Room(entry.name, nouns, middle.x, middle.y, 0.0, (entry.name,), outline)


def _doorway(entry: _Doorway, plan: Site) -> Doorway:
    name = entry.name or f"{entry.between[0]} - {entry.between[1]} doorway"
    for room in entry.between:
        if plan.find(room) is None:
            raise ValueError(f"{name}: there is no room named {room!r}")
        if plan.room(room).outline.boundary.distance(shapely.Point(entry.at)) > entry.width:
            raise ValueError(f"{name}: {list(entry.at)} is not at the edge of {room!r}")
    return Doorway(name, ("doorway", *entry.also_called), *entry.at, entry.width / 2, entry.between)


def _object(entry: _Object, plan: Site) -> Landmark:
    room = plan.room_at(*entry.at)
    nouns = (entry.kind or head_noun(entry.name), *entry.also_called)
    return Landmark(entry.name, nouns, *entry.at, entry.radius, (room.name,) if room else ())
