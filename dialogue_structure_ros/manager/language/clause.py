"""The words of one action, which may lack parts or contradict themselves."""

from dataclasses import dataclass, replace
from typing import Final

from dialogue_structure_ros.manager.language.lexicon import Tag, Token

MOTION_VERBS: Final = (Tag.MOVE, Tag.TURN, Tag.FACE)
VERBS: Final = (*MOTION_VERBS, Tag.SEND, Tag.STOP, Tag.CANCEL)
IDLE: Final = (Tag.FILLER, Tag.REQUEST, Tag.YES, Tag.QUERY)
SIDES: Final = {"left": "left", "counterclockwise": "left", "right": "right", "clockwise": "right"}
ANGLE_UNITS: Final = ("degrees", "radians", "circles", "oclock")
PLACING_VERBS: Final = ("to", "into", "out of")

_SLOTS: Final = {
    Tag.DIRECTION: "way",
    Tag.COMPASS: "way",
    Tag.NUMBER: "extent",
    Tag.UNIT: "extent",
    Tag.VAGUE: "extent",
    Tag.FAR: "extent",
    Tag.AROUND: "extent",
    Tag.RETURN: "extent",
    Tag.TOWARDS: "extent",
}


@dataclass(frozen=True)
class Clause:
    tokens: tuple[Token, ...] = ()

    def __add__(self, other: "Clause") -> "Clause":
        return Clause(self.tokens + other.tokens)

    def tagged(self, *tags: Tag) -> list[Token]:
        return [token for token in self.tokens if token.tag in tags]

    def has(self, *tags: Tag) -> bool:
        return any(token.tag in tags for token in self.tokens)

    def values(self, tag: Tag) -> set[str]:
        return {token.value for token in self.tokens if token.tag is tag}

    def without(self, *tags: Tag) -> "Clause":
        return Clause(tuple(token for token in self.tokens if token.tag not in tags))

    @property
    def words(self) -> list[str]:
        return [word for token in self.tokens for word in token.text.split()]

    @property
    def content(self) -> set[tuple[Tag, str, str | None]]:
        return {(t.tag, t.value, t.unit) for t in self.tokens if t.tag not in IDLE}

    @property
    def says_something(self) -> bool:
        return any(token.tag not in IDLE for token in self.tokens)

    @property
    def verb(self) -> Tag | None:
        return next((token.tag for token in self.tokens if token.tag in VERBS), None)

    @property
    def is_picture(self) -> bool:
        return self.has(Tag.PICTURE) and self.verb not in MOTION_VERBS

    @property
    def is_fragment(self) -> bool:
        """A mere direction or amount, which means little without an order to apply to."""
        return not (self.verb or self.has(Tag.PICTURE, Tag.UNKNOWN, Tag.AGAIN, Tag.MORE))

    @property
    def forbids_motion(self) -> bool:
        moves = self.has(*MOTION_VERBS, Tag.DIRECTION, Tag.COMPASS, Tag.TOWARDS, Tag.AGAIN)
        moves |= len(self.content) == 1  # a bare "don't!"
        return self.has(Tag.NOT) and moves and not self.has(Tag.PICTURE, Tag.STOP, Tag.CANCEL)

    @property
    def amounts(self) -> list[tuple[float, str | None]]:
        """Each distinct number with its unit. "ninety, ninety degrees" is one amount."""
        numbers = [(float(t.value), t.unit) for t in self.tagged(Tag.NUMBER) if t.unit != "times"]
        with_unit = {number for number, unit in numbers if unit}
        return [pair for pair in dict.fromkeys(numbers) if pair[1] or pair[0] not in with_unit]

    @property
    def has_measure(self) -> bool:
        return any(unit for _, unit in self.amounts)

    @property
    def asks_to_repeat(self) -> bool:
        return self.has(Tag.AGAIN) or any(token.unit == "times" for token in self.tokens)

    @property
    def is_turn(self) -> bool:
        """ "Move 30 degrees left" is a turn, whatever its verb says."""
        units = {unit for _, unit in self.amounts}
        if self.has(Tag.TURN, Tag.FACE) and self.verb is not Tag.MOVE:
            return True
        if not units and self.has(Tag.COMPASS) and "head" in self.words and not self.has(Tag.FAR):
            return True
        if units - {None}:
            return units <= {*ANGLE_UNITS, None} and "forward" not in self.values(Tag.DIRECTION)
        if self.verb is Tag.MOVE:
            return False
        return self.has(Tag.AROUND, Tag.COMPASS) or bool(self.values(Tag.DIRECTION) & set(SIDES))

    @property
    def names_a_place(self) -> bool:
        leads = False
        for token in self.tokens:
            leads |= token.tag in (Tag.TOWARDS, Tag.FACE) or token.value in PLACING_VERBS
            if leads and token.tag in (Tag.UNKNOWN, Tag.PICTURE):
                return not self.is_picture
        return False

    @property
    def is_whole(self) -> bool:
        """Whether it has an end point and, for a turn, a way to turn."""
        if self.is_picture or self.names_a_place or self.has(Tag.FAR, Tag.RETURN, Tag.AROUND):
            return True
        if self.is_turn and self.has(Tag.COMPASS):
            return self.verb is not None
        has_way = self.has(Tag.DIRECTION, Tag.COMPASS) or (self.verb and not self.is_turn)
        return bool(self.amounts and has_way)

    def in_unit(self, unit: str | None) -> "Clause":
        """With the unit given to each number that has none."""
        return Clause(
            tuple(
                replace(t, unit=unit) if t.tag is Tag.NUMBER and not t.unit else t
                for t in self.tokens
            )
        )

    def amended(self, change: "Clause") -> "Clause":
        """Take from `change` the parts that it names, and keep the rest."""
        given = {_SLOTS.get(token.tag) for token in change.tokens} - {None}
        units = {token.unit for token in self.tagged(Tag.NUMBER)}
        added = change.tokens
        if change.has(Tag.UNIT) and not change.amounts and units == {None}:
            unit = change.tagged(Tag.UNIT)[0].value
            return self.in_unit(unit)
        if len(units) == 1 and not change.names_a_place:  # "three feet, no, two"
            added = change.in_unit(next(iter(units))).tokens
        kept = self
        if change.names_a_place or (self.names_a_place and "extent" in given):
            kept = Clause(
                tuple(self.tagged(*MOTION_VERBS, Tag.DIRECTION)[: 2 - self.names_a_place])
            )
        return Clause(tuple(t for t in kept.tokens if _SLOTS.get(t.tag) not in given) + added)
