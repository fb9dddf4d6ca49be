"""Steps from a clause that names a place or a thing."""

from dialogue_structure_ros.manager import measures
from dialogue_structure_ros.manager.gaps import GapError, RefusalError
from dialogue_structure_ros.manager.grounding import Description, candidates
from dialogue_structure_ros.manager.language.clause import PLACING_VERBS, VERBS, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag
from dialogue_structure_ros.manager.measures import Reading
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Doorway, Landmark, Room, Site
from dialogue_structure_ros.world.steps import Approach, MoveUntilBlocked, Visit

_LONGEST_DESCRIPTION = 20
_TALK = frozenset(
    "it it's its him her his them their he she they we our us i i'm i'll i've there's all be am was"
    " were alone something anything".split()
)
_POINTING = frozenset("the a your my this that these those you me 1 here there now then".split())
_APPROACHES: dict[str, Approach] = {
    "to": "move to",
    "into": "move into",
    "through": "move through",
    "out of": "move out of",
}


def split(clause: Clause) -> tuple[Approach, Clause, Clause]:
    """How to approach, the words before the description, and the description."""
    tokens = clause.tokens
    leads = [
        at
        for at, token in enumerate(tokens)
        if token.tag in (Tag.TOWARDS, Tag.FACE) or token.value in PLACING_VERBS
    ]
    last = leads[0]
    while last + 1 in leads:
        last += 1
    turns = clause.verb in (Tag.TURN, Tag.FACE)
    approach = "turn to face" if turns else _APPROACHES.get(tokens[last].value, "move to")
    described = Clause(tokens[last + 1 :]).without(Tag.REQUEST, Tag.QUERY, Tag.YES)
    return approach, Clause(tokens[: last + 1]), described


def is_destination(clause: Clause, has_map: bool) -> bool:
    """Beside a measure, a place gives at most a direction: "three feet towards the door"."""
    if not clause.names_a_place:
        return False
    _, lead, described = split(clause)
    first = described.tokens[0]
    if clause.is_turn and first.tag is Tag.COMPASS and "the" not in first.text.split():
        return False  # "face north slowly", as against "face the north wall"
    if not clause.has_measure:
        return True
    return has_map and not clause.is_turn and lead.words[-1].startswith("toward")


def visit(
    clause: Clause, around: Surroundings, pose: Pose | None, chosen: Landmark | None
) -> Reading:
    """`chosen` is the commander's answer, where they have been asked which one they mean."""
    approach, lead, described = split(clause)
    measured = [token for token in clause.tagged(Tag.NUMBER) if token.unit]
    ways = [
        t.text
        for t in lead.tagged(Tag.DIRECTION, Tag.COMPASS)
        if t.value not in ("back", "up", "down")
    ]
    words = [
        word for token in described.tokens if token not in measured for word in token.text.split()
    ]
    if not around.has_map:
        if len(words) > _LONGEST_DESCRIPTION or described.has(*VERBS):
            raise RefusalError("not_understood")
        hints = "".join(f" ({way})" for way in ways if way != "forward")
        text = " ".join("one" if word == "1" else word for word in words if word != "please")
        return Reading((Visit(approach, text + hints),), _is_plain_description(lead, words))
    wanted = Description.of([*words, *" ".join(ways).replace("forward", "").split()])
    if "end" in wanted.names and wanted.names <= {"end", "hall", "room"}:
        return Reading((MoveUntilBlocked(),), sure=False)
    landmark = chosen or _only_candidate(wanted, approach, around, pose, " ".join(words))
    if measured:
        onward = measures.length(Clause(tuple(measured)))
        return Reading((Visit("turn to face", landmark.name), onward))
    step = _step(approach, landmark, wanted, around.site, pose)
    # "Move through the cone" is not what we would do, so it is read back.
    fits = isinstance(landmark, (Room, Doorway)) or approach in ("move to", "turn to face")
    fits &= chosen is not None or not {"other", "away"} & set(words)  # than what? from what?
    return Reading((step,), fits and clause.verb is not None and not lead.has(Tag.VAGUE))


def _is_plain_description(lead: Clause, words: list[str]) -> bool:
    """With no map to check it against, it must at least sound like the name of a place."""
    needs_a_preposition = lead.words[-1] in ("look", "point")
    is_talk = any(word in _TALK or not word.replace("'", "").isalnum() for word in words)
    is_talk |= set(words) <= _POINTING
    return lead.verb is not None and not needs_a_preposition and not is_talk


def _only_candidate(
    wanted: Description, approach: Approach, around: Surroundings, pose: Pose | None, words: str
) -> Landmark:
    if pose is None and (wanted.is_relative or approach == "move out of"):
        raise RefusalError("not_yet")
    here = around.site.room_at(pose.x, pose.y) if pose else None
    if approach == "move out of":
        if here is None or not wanted.names <= {"room", "hall", "doorway", *here.name.split()}:
            raise RefusalError("not_seen", description=words)
        wanted = Description(frozenset({"doorway"}), wanted.ways, wanted.rank, False)
    found = candidates(wanted, around, pose)
    if not found:
        raise RefusalError("not_seen", description=words)
    if len(found) > 1:
        raise GapError("ask_which", found, pose)
    return found[0]


def _step(
    approach: Approach, landmark: Landmark, wanted: Description, site: Site, pose: Pose | None
) -> Visit:
    here = site.room_at(pose.x, pose.y) if pose else None
    if approach == "turn to face":
        return Visit(approach, landmark.name)
    if isinstance(landmark, Room):
        if wanted.wants_middle:
            return Visit("move to", landmark.name)
        if landmark is here:
            raise RefusalError("already_there", room=landmark.name)
        return Visit("move into", landmark.name)
    if isinstance(landmark, Doorway) and approach != "move to":
        if here and here.name in landmark.rooms:
            return Visit("move into", landmark.beyond(here.name))
        raise GapError("ask_which", [site.room(name) for name in landmark.rooms], pose)
    return Visit("move to", landmark.name)
