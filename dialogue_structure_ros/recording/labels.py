"""A bag's utterances with their structure, as one transcript."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from sys import intern
from typing import Any

from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.structure.parser import Parser

Key = tuple[str, str]
"""An utterance's run and its id there."""
Labels = Mapping[Key, Structure]


@dataclass(frozen=True, slots=True)
class Said:
    run: str
    utterance: Utterance
    known: KnownLink | None

    @classmethod
    def of(cls, message: messages.Message) -> "Said":
        return cls(intern(message.run), messages.utterance(message), messages.known_link(message))

    @property
    def key(self) -> Key:
        return self.run, self.utterance.id


class RunParser:
    """Parses utterances as they come, starting afresh with each run, or when a run is looped."""

    def __init__(self, parser: Parser) -> None:
        self._parser, self._stream = parser, parser.stream()
        self._latest = ("", 0)

    def add(self, said: Said) -> Structure:
        number = int(said.utterance.id)
        if said.run != self._latest[0] or number <= self._latest[1]:
            # Joining late, it numbers units from the utterance's id, so that none is used twice.
            self._stream = self._parser.stream(first_unit=number)
        self._latest = (said.run, number)
        return self._stream.add(said.utterance, said.known)


def completed(said: Sequence[Said], predicted: Labels, parser: Parser) -> dict[Key, Structure]:
    """With the rows filled in that the structure node missed, such as the last before a kill."""
    labels, running = dict(predicted), RunParser(parser)
    spare = max((found.unit or 0 for found in predicted.values()), default=0)
    for each in said:
        found = running.add(each)
        if each.key not in labels:
            labels[each.key] = replace(found, unit=found.unit and found.unit + spare)
    return labels


def transcript(
    name: str,
    said: Sequence[Said],
    predicted: Labels,
    corrections: Labels,
    written: Sequence[Any] = (),
) -> Transcript:
    """Ids and units are numbered through all the runs. `written` is an imported file's own cells.

    A row that nobody corrected goes with its antecedent, should that have been moved.
    """
    ids = {each.key: str(at) for at, each in enumerate(said, 1)}
    if is_imported := len(written) == len(said):
        ids = {each.key: cells[0] for each, cells in zip(said, written, strict=True)}
    began = next((each.utterance.time for each in said if each.utterance.time), 0.0)
    unit_of: dict[Key, int | None] = {}
    offsets: dict[str, int] = {}
    rows, highest = [], 0
    for at, each in enumerate(said):
        found = corrections.get(each.key) or predicted.get(each.key) or Structure(None)
        parent, offset = (each.run, found.antecedent or ""), offsets.setdefault(each.run, highest)
        unit = found.unit and found.unit + offset
        if each.key not in corrections and unit:
            unit = unit_of.get(parent) or unit
        unit_of[each.key], highest = unit, max(highest, unit or 0)
        antecedent, time, context = ids.get(parent), each.utterance.time, ""
        written_time = "" if time is None else f"{time - began:.3f}"
        if is_imported:
            _, written_time, context, gold_antecedent = written[at]
            antecedent = gold_antecedent if each.key in corrections else antecedent
        structure = replace(found, unit=unit, antecedent=antecedent)
        utterance = replace(each.utterance, id=ids[each.key])
        rows.append(Row(utterance, structure, written_time, context))
    return Transcript(name, tuple(rows))
