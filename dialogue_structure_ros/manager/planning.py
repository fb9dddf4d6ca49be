"""Turn a whole instruction into steps. If any part is in doubt, no part is carried out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dialogue_structure_ros.manager import measures, places
from dialogue_structure_ros.manager.gaps import GapError, RefusalError
from dialogue_structure_ros.manager.language.clause import MOTION_VERBS, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag, Token
from dialogue_structure_ros.manager.measures import Reading
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.world.pose import Pose, wrapped
from dialogue_structure_ros.world.site import Landmark
from dialogue_structure_ros.world.steps import Face, Move, SendImage, Step, Turn, Visit

MAX_STEPS = 80
_CONDITIONS = ("if", "unless", "when", "before", "after", "while", "until", "later")


@dataclass(frozen=True)
class Context:
    """`pose` is where the instruction will begin, or None if that cannot be foreseen."""

    around: Surroundings
    pose: Pose | None = None
    last_order: tuple[Step, ...] = ()
    last_motion: Step | None = None
    previous_place: Pose | None = None


@dataclass
class Plan:
    steps: list[Step] = field(default_factory=list)
    unknown_words: list[str] = field(default_factory=list)
    sure: bool = True
    starts_standing_order: bool = False

    @property
    def moves(self) -> bool:
        return any(step != SendImage() for step in self.steps)


def pose_after(pose: Pose | None, steps: Sequence[Step]) -> Pose | None:
    for step in steps:
        if pose is None:
            break
        if isinstance(step, Move):
            east, north = step.advance * math.cos(pose.yaw), step.advance * math.sin(pose.yaw)
            pose = Pose(pose.x + east, pose.y + north, pose.yaw)
        elif isinstance(step, Turn):
            pose = Pose(pose.x, pose.y, wrapped(pose.yaw + step.radians))
        elif isinstance(step, Face):
            pose = Pose(pose.x, pose.y, step.yaw)
        elif step != SendImage():
            pose = None
    return pose


def plan(clauses: Sequence[Clause], chosen: Mapping[int, Landmark], context: Context) -> Plan:
    """Raises GapError or RefusalError. `chosen` holds landmarks settled on, by clause."""
    _refuse_what_is_no_order(clauses)
    result = Plan()
    for at, clause in enumerate(clauses):
        try:
            _add(result, clause, chosen.get(at), context)
        except GapError as gap:
            gap.clause = at
            raise
        if len(result.steps) > MAX_STEPS:
            raise RefusalError("too_much")
    if not result.steps and not result.starts_standing_order:
        raise RefusalError("not_understood")
    return result


def _refuse_what_is_no_order(clauses: Sequence[Clause]) -> None:
    for clause in clauses[1:]:  # "move two feet, first turn left" is not in the order said
        said = [token.text for token in clause.tokens]
        if "first" in said and said[said.index("first") - 1] != "the" and not clause.names_a_place:
            raise RefusalError("not_an_order")
    for clause in clauses:
        is_action = clause.verb or clause.is_picture or clause.forbids_motion
        if clause.has(Tag.NOT):
            reply = "will_not" if is_action else "not_understood"
            raise RefusalError(reply if len(clauses) == 1 else "not_an_order")
        doubts = clause.tagged(Tag.DOUBT)
        if clause.is_picture:  # what follows "a picture" mostly says what it is of
            doubts = _before(clause, Tag.PICTURE).tagged(Tag.DOUBT) + [
                token
                for token in doubts
                if token.text in _CONDITIONS or (token.text == "or" and len(clauses) > 1)
            ]
        elif len(clause.amounts) > 1:  # "three or four feet" is asked about
            doubts = [token for token in doubts if token.text != "or"]
        if doubts:
            raise RefusalError("not_an_order")


def _before(clause: Clause, tag: Tag) -> Clause:
    tags = [token.tag for token in clause.tokens]
    return Clause(clause.tokens[: tags.index(tag) if tag in tags else 0])


def _add(result: Plan, clause: Clause, chosen: Landmark | None, context: Context) -> None:
    result.sure &= "unsure" not in clause.values(Tag.QUERY)
    times = _times(clause)
    if clause.is_picture:
        _add_pictures(result, clause, times)
        return
    acts = (*MOTION_VERBS, Tag.DIRECTION, Tag.COMPASS, Tag.AROUND, Tag.FAR, Tag.RETURN, Tag.MORE)
    strange = (Tag.UNKNOWN, Tag.ALWAYS, Tag.EVERY, Tag.SEND, Tag.STOP, Tag.CANCEL)
    is_destination = places.is_destination(clause, context.around.has_map)
    lead = places.split(clause)[1] if is_destination else clause
    result.unknown_words += [token.text for token in lead.tagged(*strange)]
    if clause.has(Tag.UNKNOWN) and not clause.has(*MOTION_VERBS) and not clause.has_measure:
        if is_destination and not lead.has(Tag.UNKNOWN):
            result.steps += _read(clause, chosen, result, context).steps
            result.sure = False
        return
    if _repeats(clause):
        earlier = tuple(result.steps) or context.last_order
        if not earlier:
            raise RefusalError("no_history")
        # After steps of its own, "repeat three times" could mean three in all or three more.
        result.sure &= not (result.steps and times > 1)
        result.steps += earlier * times
    elif clause.has(*acts, Tag.VAGUE) or clause.amounts:
        reading = _read(clause, chosen, result, context)
        result.steps += reading.steps * times
        result.sure &= reading.sure
    elif not clause.has(*strange):
        raise RefusalError("not_understood")


def _repeats(clause: Clause) -> bool:
    return (
        clause.asks_to_repeat
        and not clause.amounts
        and not clause.has(*MOTION_VERBS, Tag.DIRECTION, Tag.COMPASS, Tag.AROUND)
    )


def _times(clause: Clause) -> int:
    counts = {
        float(t.value)
        for t in clause.tokens
        if t.unit == "times" or (t.tag is Tag.AGAIN and t.value)
    }
    count = max(counts, default=1)
    if count > MAX_STEPS:
        raise RefusalError("too_much")
    if len(counts) > 1 or count < 1 or count % 1:
        raise RefusalError("not_understood")
    return int(count)


def _read(clause: Clause, chosen: Landmark | None, so_far: Plan, context: Context) -> Reading:
    motions = [step for step in so_far.steps if step != SendImage()]
    last = motions[-1] if motions else context.last_motion
    if clause.has(Tag.RETURN):
        return _return(clause, bool(motions), context)
    if places.is_destination(clause, context.around.has_map):
        return places.visit(clause, context.around, pose_after(context.pose, so_far.steps), chosen)
    turns = measures.is_turn(clause, last)
    is_bare = not clause.amounts and not clause.has(
        Tag.DIRECTION, Tag.COMPASS, Tag.AROUND, Tag.VAGUE, Tag.FAR
    )
    if is_bare and clause.has(Tag.AGAIN) and isinstance(last, Turn if turns else Move):
        return Reading((last,))
    return (measures.turn if turns else measures.move)(clause, last)


def _return(clause: Clause, after_moving: bool, context: Context) -> Reading:
    to_start = clause.values(Tag.RETURN) == {"start"}
    sure = not clause.amounts and clause.verb is Tag.MOVE
    if context.around.pose is None:
        return Reading((Visit("move to", f"where you {'started' if to_start else 'were'}"),), sure)
    if to_start:
        place = context.around.start
    elif after_moving or context.pose != context.around.pose:
        raise RefusalError("not_yet")
    else:
        place = context.previous_place
    if place is None:
        raise RefusalError("no_history")
    return Reading((Visit.returning_to(place),), sure)


def _add_pictures(result: Plan, clause: Clause, times: int) -> None:
    before = _before(clause, Tag.PICTURE)
    if before.has(Tag.UNKNOWN) and not clause.has(Tag.SEND):
        result.unknown_words += clause.words  # talk about a picture, not a request for one
        return
    result.unknown_words += [token.text for token in _before(before, Tag.SEND).tagged(Tag.UNKNOWN)]
    if clause.has(Tag.ALWAYS):
        result.starts_standing_order = True
    elif clause.has(Tag.EVERY):
        _add_series(result, clause)
    elif points := [token.value for token in clause.tagged(Tag.COMPASS)]:
        result.steps += [step for point in points for step in (Face(point), SendImage())]
        result.sure = False
    elif clause.has_measure:
        raise RefusalError("not_understood")
    else:
        counts = [int(n) for n, _ in before.amounts if n in range(1, 10)]
        result.steps += [SendImage()] * times * max(counts, default=1)


def _add_series(result: Plan, clause: Clause) -> None:
    interval = Clause(tuple(clause.tagged(Tag.NUMBER)))
    if not interval.tokens and clause.has(Tag.UNIT):  # "every foot"
        interval = Clause((Token(Tag.NUMBER, "1", "1", clause.tagged(Tag.UNIT)[0].value),))
    if not interval.has_measure:
        raise GapError("ask_interval")
    if not result.steps and interval.is_turn:
        result.steps.append(Turn(360))
        result.sure = False
    if not result.steps:
        raise RefusalError("series_needs_a_move")
    result.unknown_words += [token.text for token in clause.tagged(Tag.UNKNOWN)]
    stages = measures.in_stages(result.steps.pop(), interval)
    result.steps += [step for stage in stages for step in (stage, SendImage())]
