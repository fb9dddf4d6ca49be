"""Measured moves and turns from a clause. Whatever is missing or said two ways is asked for."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from dialogue_structure_ros.manager.gaps import GapError, RefusalError
from dialogue_structure_ros.manager.language.clause import ANGLE_UNITS, SIDES, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag
from dialogue_structure_ros.world.steps import (
    METRES_PER,
    Face,
    Move,
    MoveUntilBlocked,
    SendImage,
    Step,
    Turn,
    number,
)

_DEGREES_PER = {None: 1.0, "degrees": 1.0, "radians": 180 / math.pi, "circles": 360.0}
_LARGEST_AMOUNT = 100_000


@dataclass(frozen=True)
class Reading:
    """A clause's steps. One that is not `sure` is read back before it is carried out."""

    steps: tuple[Step, ...]
    sure: bool = True


def _asks_for_more(clause: Clause) -> bool:
    return clause.has(Tag.MORE, Tag.AGAIN) or "more" in clause.values(Tag.MOVE) | clause.values(
        Tag.TURN
    )


def is_turn(clause: Clause, last: Step | None) -> bool:
    """ "A bit more" and "another ten" are of the same kind as the last motion."""
    is_bare = not clause.verb and not clause.has(Tag.DIRECTION, Tag.COMPASS, Tag.FAR, Tag.AROUND)
    if is_bare and not clause.has_measure:
        return isinstance(last, Turn)
    return clause.is_turn


def _rounded(amount: float, question: str) -> float:
    if amount > _LARGEST_AMOUNT:
        raise RefusalError("too_much")
    if round(amount, 3) <= 0:
        raise GapError(question)
    return round(amount, 3)


def length(clause: Clause) -> Move:
    amounts = clause.amounts
    if [unit for _, unit in amounts] == ["feet", "inches"] and amounts[1][0] < 12:
        amounts = [(12 * amounts[0][0] + amounts[1][0], "inches")]
    if len(amounts) != 1 or amounts[0][1] in ANGLE_UNITS or clause.has(Tag.UNIT):
        raise GapError("ask_distance")
    amount, unit = amounts[0]
    if unit is None and clause.has(Tag.VAGUE):
        raise GapError("ask_distance")
    if unit is None:
        raise GapError("ask_unit", amount=number(amount))
    if unit == "millimeters":
        amount, unit = amount / 10, "centimeters"
    return Move(_rounded(amount, "ask_distance"), unit)


def angle(clause: Clause) -> float | None:
    amounts = clause.amounts
    if len(amounts) != 1 or amounts[0][1] not in _DEGREES_PER or clause.has(Tag.UNIT):
        return None
    return _rounded(amounts[0][0] * _DEGREES_PER[amounts[0][1]], "ask_angle")


def move(clause: Clause, last: Step | None) -> Reading:
    said = clause.values(Tag.DIRECTION) | (clause.values(Tag.MOVE) & {"forward", "back"})
    ways = (said - {"up", "down"}) | clause.values(Tag.COMPASS)
    if clause.has(Tag.COMPASS):
        ways.discard("forward")
    step: Step = (
        MoveUntilBlocked() if clause.has(Tag.FAR) and not clause.amounts else length(clause)
    )
    if len(ways) > 1 or ways & {"clockwise", "counterclockwise"}:
        raise GapError("ask_move_direction")
    was_backward = isinstance(last, Move) and last.backward
    if not ways and was_backward and not _asks_for_more(clause):
        raise GapError("ask_move_direction")
    way = ways.pop() if ways else "back" if was_backward else "forward"
    hedged = clause.has(Tag.TOWARDS, Tag.TURN, Tag.FACE) or (
        clause.has(Tag.FAR) and bool(clause.amounts)
    )
    hedged |= said == {"down"} and not clause.has(Tag.COMPASS)
    hedged |= bool(clause.values(Tag.MOVE) & {"into", "out of", "to"})
    # In "right, move two feet" the first word may be no direction at all.
    hedged |= way in SIDES and clause.verb is Tag.MOVE and clause.tokens[0].tag is Tag.DIRECTION
    is_order = (
        clause.verb
        or said
        or clause.has(Tag.COMPASS)
        or (_asks_for_more(clause) and isinstance(last, Move))
    )
    sure = bool(is_order) and not hedged
    if way == "back":
        if not isinstance(step, Move):
            raise GapError("ask_distance")
        return Reading((replace(step, backward=True),), sure)
    if way == "forward":
        return Reading((step,), sure)
    return Reading((Turn(90, _side(way)) if way in SIDES else Face(way), step), sure)


def _side(word: str) -> Literal["left", "right"]:
    return "left" if SIDES[word] == "left" else "right"


def turn(clause: Clause, last: Step | None) -> Reading:
    ways = clause.values(Tag.DIRECTION)
    sides = {_side(way) for way in ways if way in SIDES}
    points = clause.values(Tag.COMPASS)
    if points:
        if len(points) > 1 or clause.amounts:
            raise GapError("ask_side" if angle(clause) else "ask_turn")
        return Reading((Face(points.pop()),), clause.verb is not None and not clause.has(Tag.VAGUE))
    if [unit for _, unit in clause.amounts] == ["oclock"]:
        reading = _to_the_hour(clause.amounts[0][0], sides)
        return replace(reading, sure=reading.sure and clause.verb is not None)
    if clause.verb is Tag.FACE and clause.values(Tag.AROUND) and not clause.amounts:  # look around
        return Reading((Turn(90, "right"), SendImage()) * 4, sure=False)
    if not sides and _asks_for_more(clause) and isinstance(last, Turn) and last.side:
        sides = {last.side}
    degrees, sure = angle(clause), not (ways - {*SIDES, "up"}) and not clause.has(Tag.FAR)
    if not clause.amounts and not clause.has(Tag.VAGUE):
        if len(clause.values(Tag.AROUND)) == 1:
            degrees = float(clause.values(Tag.AROUND).pop())
            sure = clause.verb is Tag.TURN or clause.tagged(Tag.AROUND)[0].text in (
                "u turn",
                "about face",
                "reverse direction",
            )
        elif ways == {"back"}:
            degrees = 180
    if degrees is None:
        raise GapError("ask_angle" if len(sides) == 1 else "ask_turn")
    if len(sides) > 1 or (not sides and degrees % 180):
        raise GapError("ask_side")
    has_unit = all(unit for _, unit in clause.amounts)
    # With no unit, "turn left 2" and a bare "right 2" are unlikely to be degrees.
    sure &= has_unit or (degrees >= 10 and (clause.verb is not None or degrees % 5 == 0))
    sure &= bool(sides or clause.verb or clause.has(Tag.AROUND)) or "turns" in clause.words
    # "Turn left to 90 degrees" may give a compass bearing.
    sure &= not any(a.text == "to" and b.tag is Tag.NUMBER for a, b in pairwise(clause.tokens))
    return Reading((Turn(degrees, sides.pop() if sides else None),), sure)


def _to_the_hour(hour: float, sides: set[Literal["left", "right"]]) -> Reading:
    if not 0 < hour < 12:
        raise GapError("ask_turn")
    step = Turn(30 * hour, "right") if hour < 6 else Turn(360 - 30 * hour, "left")
    return Reading((Turn(180) if hour == 6 else step,), sides <= {step.side})


def in_stages(step: Step, interval: Clause) -> list[Step]:
    """A move or turn cut into parts of the interval's size; the last may be shorter."""
    if isinstance(step, Move) and not interval.is_turn:
        whole, part = step.amount, length(interval).metres / METRES_PER[step.unit]
    elif isinstance(step, Turn) and (degrees := angle(interval)):
        whole, part = step.degrees, degrees
    else:
        raise GapError("ask_interval")
    if whole / part > 1000:
        raise RefusalError("too_much")
    count, rest = divmod(round(whole, 6) + 1e-6, part)
    sizes = [round(size, 3) for size in [part] * int(count) + [rest] if round(size, 3)]
    if isinstance(step, Move):
        return [replace(step, amount=size) for size in sizes]
    return [Turn(size, step.side or "right") for size in sizes]
