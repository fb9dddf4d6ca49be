"""The map of a site: its rooms, the doorways between them, and the objects in them."""

import re
from dataclasses import dataclass
from functools import cached_property

import shapely
from text_to_num import alpha2digit


def head_noun(name: str) -> str:
    """The last word that is not a label: "pump" for both "red pump" and "pump 2"."""
    words: list[str] = re.findall(r"\w+", name)
    nouns = [word for word in words if len(word) > 1 and alpha2digit(word, "en", 0.0).isalpha()]
    return (nouns or words)[-1]


@dataclass(frozen=True, eq=False)
class Landmark:
    """`nouns` are what a commander may call it. A doorway has two `rooms`, a room itself."""

    name: str
    nouns: tuple[str, ...]
    x: float
    y: float
    radius: float
    rooms: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Room(Landmark):
    outline: shapely.Polygon


class Doorway(Landmark):
    def beyond(self, room: str) -> str:
        return self.rooms[self.rooms[0] == room]


@dataclass(frozen=True)
class Site:
    rooms: tuple[Room, ...] = ()
    doorways: tuple[Doorway, ...] = ()
    objects: tuple[Landmark, ...] = ()

    def find(self, name: str) -> Landmark | None:
        landmarks = (*self.rooms, *self.doorways, *self.objects)
        return next((each for each in landmarks if each.name.lower() == name.lower()), None)

    def room(self, name: str) -> Room:
        return next(room for room in self.rooms if room.name == name)

    def room_at(self, x: float, y: float) -> Room | None:
        return next((r for r in self.rooms if shapely.intersects_xy(r.outline, x, y)), None)

    @cached_property
    def walls(self) -> shapely.Geometry:
        """The rooms' edges, less their doorways."""
        edges = shapely.union_all([room.outline.boundary for room in self.rooms])
        gaps = [shapely.Point(door.x, door.y).buffer(door.radius) for door in self.doorways]
        return edges.difference(shapely.union_all(gaps))

    def has_wall_between(self, x: float, y: float, landmark: Landmark) -> bool:
        return bool(
            shapely.intersects(self.walls, shapely.LineString([(x, y), (landmark.x, landmark.y)]))
        )
