"""Who has the last word on the manager's lines: the manager itself, or a wizard."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Literal

from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    NAVIGATOR,
    TO_COMMANDER,
    TO_NAVIGATOR,
    Structure,
    Utterance,
    shortened,
)
from dialogue_structure_ros.manager.language.understanding import understand
from dialogue_structure_ros.manager.lines import Line
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.situations import Situation
from dialogue_structure_ros.world.steps import Stop, parse_step

Verdict = Literal["accepted", "edited", "rejected", "overtaken"]
MAX_WAITING: Final = 50


@dataclass(frozen=True)
class Proposal:
    id: str
    about: str
    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Choice:
    proposal: str
    verdict: Verdict
    lines: tuple[Line, ...] = ()


@dataclass
class Outcome:
    lines: list[Line] = field(default_factory=list)
    proposals: list[Proposal] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


class Desk:
    """The manager hears everything in every mode, so that it can take over at any moment.

    In `auto` its lines are said. In `assisted` they wait for the wizard. In `wizard` they are only
    noted, for comparison. A commander's stop is relayed at once in all three.
    """

    def __init__(self, manager: Manager, mode: str, relays_stop: bool = True) -> None:
        self.manager, self.mode = manager, mode
        self._relays_stop = relays_stop
        self.waiting: list[Proposal] = []
        self._outcome = Outcome()
        self._latest, self._count = "0", 0
        self._awaits_wizard = False
        self._now = self._paused = 0.0
        manager.right_floor.orders.whole = mode != "auto"

    @property
    def is_busy(self) -> bool:
        return self.manager.is_busy or bool(self.waiting) or self._awaits_wizard

    def take(self) -> Outcome:
        outcome, self._outcome = self._outcome, Outcome()
        return outcome

    def switch(self, mode: str) -> None:
        if mode != self.mode:
            self._overtake(self.waiting)
            self.manager.drop_held()  # its question may never have been asked
            self.mode, self._awaits_wizard = mode, False
            self.manager.right_floor.orders.whole = mode != "auto"

    def hear(self, said: Utterance, structure: Structure | None, now: float) -> None:
        """Any utterance but the manager's own."""
        self._latest, now = said.id, self._clock(now)
        if said.stream in (COMMANDER, NAVIGATOR):
            is_order = said.stream == COMMANDER
            self._awaits_wizard |= is_order and self.mode == "wizard"
            lines = self.manager.hear(said, structure, now)
            stops = is_order and self._relays_stop and understand(shortened(said.text)).stop
            self._route(lines, stops)
            return
        self._awaits_wizard = False
        if said.stream == TO_NAVIGATOR:
            self._overtake([each for each in self.waiting if _to_navigator(each.lines)])
            self.manager.drop_held()
            self.manager.right_floor.adopt(said, structure, now)
            self._outcome.lines += self.manager.outbox.take()

    def note_situation(self, situation: Situation, now: float) -> None:
        self.manager.note_situation(situation, self._clock(now))

    def tick(self, now: float) -> None:
        self._route(self.manager.tick(self._clock(now)))

    def lose_navigator(self) -> None:
        self._route(self.manager.lose_navigator())

    def regain_navigator(self) -> None:
        self._route(self.manager.regain_navigator())

    def start_afresh(self) -> None:
        self._overtake(self.waiting)
        self._latest, self._count, self._awaits_wizard = "0", 0, False
        self._outcome.lines += self.manager.start_afresh()

    def say_again(self, lines: Sequence[Line]) -> None:
        self._outcome.lines += [replace(line, antecedent=None) for line in lines]

    def decide(self, proposal_id: str, wanted: Sequence[tuple[str, str]]) -> None:
        """`wanted` is the stream and text of each line to say: the same, others, or none."""
        proposal = next((each for each in self.waiting if each.id == proposal_id), None)
        if proposal is None:
            return  # it has been overtaken, or decided from another page
        self.waiting.remove(proposal)
        keeps_steps = _to_navigator(proposal.lines) == [t for s, t in wanted if s == TO_NAVIGATOR]
        if not keeps_steps:
            self.manager.right_floor.retract(proposal.lines)
        if not wanted:
            self.manager.drop_held()
        reusable = [each for each in proposal.lines if keeps_steps or each.stream == TO_COMMANDER]
        lines = []
        for stream, text in wanted:
            same = next((own for own in reusable if (own.stream, own.text) == (stream, text)), None)
            if same:
                reusable.remove(same)
            lines.append(same or Line(0, stream, text, None, None))
        verdict: Verdict = "accepted" if tuple(lines) == proposal.lines else "edited"
        self._outcome.lines += lines
        choice = Choice(proposal.id, verdict if lines else "rejected", tuple(lines))
        self._outcome.choices.append(choice)

    def _clock(self, now: float) -> float:
        """Stands still while the wizard thinks, or the manager would blame the navigator."""
        if self.waiting:
            self._paused += now - self._now
        self._now = now
        return now - self._paused

    def _route(self, lines: list[Line], commander_stops: bool = False) -> None:
        if self.mode == "auto":
            urgent = len(lines)
        else:
            urgent = _through_stop(lines) if commander_stops or self.mode == "assisted" else 0
        if urgent:
            self._overtake([each for each in self.waiting if not _is_report(each.lines)])
            self._awaits_wizard = False
            self._outcome.lines += lines[:urgent]
        if not lines[urgent:]:
            return
        self._count += 1
        proposal = Proposal(f"{self._latest}.{self._count}", self._latest, tuple(lines[urgent:]))
        self._outcome.proposals.append(proposal)
        if self.mode == "wizard":
            self.manager.right_floor.retract(proposal.lines)
        else:
            self.waiting.append(proposal)
            self._overtake(self.waiting[:-MAX_WAITING])

    def _overtake(self, proposals: Sequence[Proposal]) -> None:
        for proposal in list(proposals):
            self.waiting.remove(proposal)
            self.manager.right_floor.retract(proposal.lines)
            self._outcome.choices.append(Choice(proposal.id, "overtaken"))


def _to_navigator(lines: Sequence[Line]) -> list[str]:
    return [line.text for line in lines if line.stream == TO_NAVIGATOR]


def _is_report(lines: Sequence[Line]) -> bool:
    return all(line.relation == "translation-l" for line in lines)


def _through_stop(lines: Sequence[Line]) -> int:
    """How many lines it takes to reach the last stop and the word to the commander about it."""
    for at in reversed(range(len(lines))):
        if lines[at].stream == TO_NAVIGATOR and parse_step(lines[at].text) == Stop():
            return at + 1 + any(line.relation == "ack-wilco" for line in lines[at + 1 : at + 2])
    return 0
