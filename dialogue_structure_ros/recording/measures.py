"""What a study reports of one trial's dialogue. docs/evaluation.md defines each figure."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import mean, median

from dialogue_structure_ros.dialogue.relations import family
from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import COMMANDER, TO_COMMANDER, TO_NAVIGATOR
from dialogue_structure_ros.manager.language.reports import read_report
from dialogue_structure_ros.world.steps import (
    Move,
    SendImage,
    Step,
    Stop,
    Visit,
    is_then,
    parse_step,
)


@dataclass(frozen=True)
class Transaction:
    """A unit in which the commander speaks. Its times are None where they are unknown."""

    unit: int
    rows: Sequence[Row]
    was_clarified: bool
    outcome: str
    """done, failed, unreported, or "not relayed"."""
    seconds_to_relay: float | None
    seconds_to_finish: float | None


def transactions(transcript: Transcript) -> list[Transaction]:
    units = defaultdict(list)
    for row, found in zip(transcript.rows, transcript.structures, strict=True):
        if found.unit is not None:
            units[found.unit].append(row)
    return [_transaction(unit, rows) for unit, rows in units.items() if _on(COMMANDER, rows)]


def _on(stream: str, rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if row.utterance.stream == stream]


def _gap(earlier: Row, later: Row) -> float | None:
    start, end = earlier.utterance.time, later.utterance.time
    return None if start is None or end is None or end < start else end - start


def _transaction(unit: int, rows: Sequence[Row]) -> Transaction:
    was_clarified = any(
        row.structure and family(row.structure.relation) == "clarification"
        for row in _on(TO_COMMANDER, rows)
    )
    relays = [row for row in _on(TO_NAVIGATOR, rows) if parse_step(row.utterance.text) != Stop()]
    if not relays:
        return Transaction(unit, rows, was_clarified, "not relayed", None, None)
    asked = _on(COMMANDER, rows[: rows.index(relays[0])])
    outcome, finished = "unreported", None
    for row in rows[rows.index(relays[-1]) :]:
        if row.utterance.stream not in (COMMANDER, TO_NAVIGATOR):
            report = read_report(row.utterance.text)
            if report.failed or report.stopped:
                outcome, finished = "failed", None
            elif (report.done or report.sent) and outcome != "failed":
                outcome, finished = "done", row
    to_relay = _gap(asked[-1], relays[0]) if asked else None
    to_finish = _gap(asked[0], finished) if asked and finished else None
    return Transaction(unit, rows, was_clarified, outcome, to_relay, to_finish)


def dialogue_figures(transcript: Transcript, found: Sequence[Transaction]) -> dict[str, float]:
    """Without those that the trial gives no ground for."""
    times = [said.time for said in transcript.utterances if said.time is not None]
    figures: dict[str, float] = {"utterances": len(transcript.rows), "transactions": len(found)}
    if times:
        figures["minutes"] = (max(times) - min(times)) / 60
    for name, average, values in (
        (
            "completion_pct",
            mean,
            [100 * (each.outcome == "done") for each in found if each.outcome != "not relayed"],
        ),
        ("clarification_pct", mean, [100 * each.was_clarified for each in found]),
        ("relay_s", median, [each.seconds_to_relay for each in found]),
        ("finish_s", median, [each.seconds_to_finish for each in found]),
    ):
        if known := [value for value in values if value is not None]:
            figures[name] = average(known)
    return figures


def compare_relays(
    found: Iterable[Transaction], proposed: Mapping[str, Sequence[str]], has_map: bool
) -> Counter[str]:
    """Counts the transactions where the manager would have relayed what was in fact relayed."""
    counts: Counter[str] = Counter()
    for each in found:
        given = _steps([row.utterance.text for row in _on(TO_NAVIGATOR, each.rows)], has_map)
        lines = [line for row in each.rows for line in proposed.get(row.utterance.id, ())]
        ours = _steps(lines, has_map)
        if None not in given:  # a wizard's free wording cannot be compared
            our_motions, motions = (
                [s for s in steps if s != SendImage()] for steps in (ours, given)
            )
            is_other_motion = bool(our_motions) and our_motions != motions
            counts.update(compared=1, same=ours == given, other_motion=is_other_motion)
    return counts


def _steps(lines: Iterable[str], has_map: bool) -> list[Step | None]:
    """Without a map, the manager cannot know a place's name, so any place counts as the same."""
    steps: list[Step | None] = []
    for step in (parse_step(line) for line in lines if not is_then(line)):
        if isinstance(step, Visit):
            steps.append(Visit("move to", step.landmark.lower() if has_map else ""))
        elif isinstance(step, Move):
            steps.append(Move(round(step.metres, 2), "meters", step.backward))
        elif step != Stop():
            steps.append(step)
    return steps
