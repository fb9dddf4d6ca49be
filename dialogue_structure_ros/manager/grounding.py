"""Which landmarks a description could mean, seen from a pose."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import alpha2digit

from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Doorway, Landmark, Room, head_noun
from dialogue_structure_ros.world.steps import COMPASS

_SAME = {
    word: words.split()[0]
    for words in (
        "doorway door opening entrance entranceway entryway exit",
        "hall hallway corridor passage passageway",
        "grey gray",
        "person people man woman someone somebody anyone anybody",
        "object thing",
        "ahead front forward straight",
        "behind back",
        "nearest closest near nearer closer",
        "last farthest furthest far farther further",
        "middle center centre",
    )
    for word in words.split()
}
_EMPTY = frozenset(
    "a an the that this those these to toward towards on of at in into your my you me i we is are"
    " it"
    " that's there here over up 1 please robot now just directly open any other see can could"
    " do have seen found so which hand side due from away with".split()
)
_ORDINALS = {"first": 0, "next": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1}
_WAYS = ("left", "right", "ahead", "behind", *COMPASS)
_TIE = 0.3


def _normal(words: Sequence[str]) -> list[str]:
    kept = [word for at, word in enumerate(words) if word not in _EMPTY or _is_label(words, at)]
    singular = (_singular(word) for word in kept if any(map(str.isalnum, word)))
    return [_SAME.get(word, word) for word in singular]


def _is_label(words: Sequence[str], at: int) -> bool:
    """As in "room 1" and "bay A", but not in "the left one"."""
    if not at or words[at] not in ("1", "a") or words[at - 1] in (*_EMPTY, *_WAYS, *_ORDINALS):
        return False
    ends_a_phrase = at + 1 == len(words) or words[at + 1] in _EMPTY
    if words[at] == "a":
        return ends_a_phrase
    return not (ends_a_phrase and {"the", "that", "this"} & set(words[:at]))


def _singular(word: str) -> str:
    return re.sub(r"(?<=x)es$|(?<=\w{3})(?<!s)s$", "", re.sub("ies$", "y", word))


def said_words(text: str) -> list[str]:
    return re.findall(r"[\w']+", alpha2digit(text, "en", 0.0))


@lru_cache(maxsize=4096)
def _vocabulary(landmark: Landmark) -> tuple[frozenset[str], frozenset[str]]:
    """The nouns that can head its description, and every word that may be in one."""
    heads = {word for noun in landmark.nouns for word in _normal([head_noun(noun)])}
    if not isinstance(landmark, Doorway):
        heads.add("room" if isinstance(landmark, Room) else "object")
    names = (landmark.name, *landmark.nouns, *landmark.rooms)
    return frozenset(heads), frozenset(heads.union(*(_normal(said_words(name)) for name in names)))


@dataclass(frozen=True)
class Description:
    names: frozenset[str]
    ways: frozenset[str]
    rank: str | None
    wants_middle: bool

    @classmethod
    def of(cls, words: Sequence[str]) -> "Description":
        said = set(_normal(words))
        ranks = sorted(said & {*_ORDINALS, "nearest"}, key=lambda rank: rank != "nearest")[:1]
        ways = said & set(_WAYS)
        names = said - ways - set(ranks) - {"middle"}
        return cls(frozenset(names), frozenset(ways), next(iter(ranks), None), "middle" in said)

    @property
    def is_relative(self) -> bool:
        return bool(self.ways - set(COMPASS) or self.rank)


def candidates(wanted: Description, around: Surroundings, pose: Pose | None) -> list[Landmark]:
    """Nearest first. `pose` is None when the robot will be somewhere not yet known."""
    site = around.site
    here = site.room_at(pose.x, pose.y) if pose else None
    exits = [door for door in site.doorways if here and here.name in door.rooms]
    if here and wanted.names == {"room"}:
        if wanted.wants_middle and not wanted.is_relative:
            return [here]
        return [
            site.room(door.beyond(here.name))
            for door in choose(wanted, exits, pose, named=False)
            if isinstance(door, Doorway)
        ]
    known = (*site.rooms, *site.doorways, *around.seen)
    named = [each for each in known if wanted.names & _vocabulary(each)[0]]
    if here and wanted.names == {"doorway"}:
        named = list(exits)
    matching = choose(wanted, named, pose)
    if here:  # of several halls, or doorways to one, the commander means one that is at hand
        neighbours = [site.room(door.beyond(here.name)) for door in exits]
        at_hand: list[Landmark] = [each for each in matching if each in exits or each in neighbours]
        if here in matching:
            at_hand = [here] if wanted.wants_middle else at_hand
        return at_hand or matching
    return matching


def choose(
    wanted: Description, among: Sequence[Landmark], pose: Pose | None, named: bool = True
) -> list[Landmark]:
    """Those that fit every word of the description."""
    fitting = [
        each
        for each in among
        if (not named or wanted.names <= _vocabulary(each)[1])
        and all(
            way in _vocabulary(each)[1] or (pose and _lies(way, each, pose)) for way in wanted.ways
        )
    ]
    if pose is None:
        return fitting
    # "The south hall" names a hall, whichever way the others lie.
    fitting = [each for each in fitting if wanted.ways <= _vocabulary(each)[1]] or fitting
    fitting.sort(key=lambda each: pose.distance_to(each.x, each.y))
    if wanted.rank is None:
        return fitting
    if wanted.rank != "nearest" and "behind" not in wanted.ways and len(fitting) > 1:
        fitting = [
            each for each in fitting if abs(pose.bearing_to(each.x, each.y)) < math.radians(100)
        ]
    position = _ORDINALS.get(wanted.rank, 0)
    distances = [pose.distance_to(each.x, each.y) for each in fitting]
    if position >= len(fitting) or not fitting:
        return []
    return [
        each
        for each, d in zip(fitting, distances, strict=True)
        if abs(d - distances[position]) < _TIE
    ]


def _lies(way: str, landmark: Landmark, pose: Pose) -> bool:
    bearing = pose.bearing_to(landmark.x, landmark.y)
    if way in COMPASS:
        return math.cos(bearing + pose.yaw - COMPASS.index(way) * math.pi / 4) > 0.5
    if way in ("ahead", "behind"):
        return math.cos(bearing) * (1 if way == "ahead" else -1) > 0.4
    to_the_left = math.sin(bearing) * pose.distance_to(landmark.x, landmark.y)
    return to_the_left * (1 if way == "left" else -1) > _TIE
