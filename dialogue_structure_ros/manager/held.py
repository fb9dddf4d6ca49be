"""An instruction that waits for the commander's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from dialogue_structure_ros.manager.gaps import GapError
from dialogue_structure_ros.manager.grounding import Description, choose
from dialogue_structure_ros.manager.language.clause import MOTION_VERBS, Clause
from dialogue_structure_ros.manager.language.lexicon import Tag
from dialogue_structure_ros.manager.language.segmenting import corrected
from dialogue_structure_ros.manager.planning import Plan
from dialogue_structure_ros.world.site import Landmark

_ANSWERING = (Tag.NUMBER, Tag.UNIT, Tag.DIRECTION, Tag.COMPASS, Tag.AROUND, Tag.FAR, Tag.VAGUE)


@dataclass(frozen=True)
class Instruction:
    """`maybe_misheard` is set once any of its words come from doubtful speech."""

    clauses: tuple[Clause, ...]
    chosen: Mapping[int, Landmark] = field(default_factory=dict)
    maybe_misheard: bool = False

    def extended(self, clauses: tuple[Clause, ...]) -> "Instruction":
        return replace(self, clauses=self.clauses + clauses)

    def with_clause(self, at: int, clause: Clause) -> "Instruction":
        return replace(self, clauses=(*self.clauses[:at], clause, *self.clauses[at + 1 :]))


@dataclass(frozen=True)
class Held:
    """It waits either for a `gap` to be filled or for a yes to the plan that was `read_back`."""

    instruction: Instruction
    source: str
    unit: int | None
    asked_at: float
    gap: GapError | None = None
    read_back: Plan | None = None

    def answered(self, answer: Clause) -> Instruction | None:
        """The instruction with the answer worked in. None if it answers nothing that was asked."""
        instruction, gap = self.instruction, self.gap
        if answer.is_picture or answer.has(Tag.NOT, Tag.DOUBT, Tag.AGAIN):
            return None
        if gap is None:
            if answer.verb or not answer.has(*_ANSWERING):
                return None
            return replace(
                instruction, clauses=tuple(corrected(instruction.clauses, answer)), chosen={}
            )
        if gap.options:
            return self._chosen(answer, gap)
        asked = instruction.clauses[gap.clause]
        if not (answer.has(*_ANSWERING) or answer.names_a_place):
            return None
        if asked.is_picture:
            return (
                None if answer.verb else instruction.with_clause(gap.clause, asked.amended(answer))
            )
        other_kind = answer.is_turn != asked.is_turn
        if answer.verb and (other_kind or _disagree(asked, answer)):
            return None
        if answer.verb and answer.is_whole and answer.has(Tag.DIRECTION, Tag.COMPASS):
            return instruction.with_clause(gap.clause, answer)
        if other_kind and answer.is_whole and answer.amounts:
            return None
        amended = asked.without(Tag.DOUBT).amended(answer.without(*MOTION_VERBS))
        if gap.reply == "ask_angle":  # the question has named the unit
            amended = amended.in_unit("degrees")
        return instruction.with_clause(gap.clause, amended)

    def _chosen(self, answer: Clause, gap: GapError) -> Instruction | None:
        wanted = Description.of(answer.without(*MOTION_VERBS, Tag.TOWARDS, Tag.YES).words)
        if (answer.verb and not answer.names_a_place) or not (
            wanted.names or wanted.ways or wanted.rank
        ):
            return None
        if answer.verb and answer.is_turn != self.instruction.clauses[gap.clause].is_turn:
            return None
        fitting = choose(wanted, gap.options, gap.pose)
        if len(fitting) > 1:
            narrower = GapError("ask_which", fitting, gap.pose)
            narrower.clause = gap.clause
            raise narrower
        if not fitting:
            return None
        return replace(self.instruction, chosen={**self.instruction.chosen, gap.clause: fitting[0]})


def _disagree(asked: Clause, answer: Clause) -> bool:
    ways = [
        clause.values(Tag.DIRECTION) | (clause.values(Tag.MOVE) & {"back"})
        for clause in (asked, answer)
    ]
    return all(ways) and not ways[0] & ways[1]
