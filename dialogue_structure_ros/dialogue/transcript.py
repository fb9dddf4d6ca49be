"""A dialogue as a file holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from dialogue_structure_ros.dialogue.utterance import STREAMS, Structure, Utterance


@dataclass(frozen=True, slots=True)
class Row:
    """`written_time` and `context` are carried from input to output as they were written."""

    utterance: Utterance
    structure: Structure | None = None
    written_time: str = ""
    context: str = ""


@dataclass(frozen=True)
class Transcript:
    name: str
    rows: tuple[Row, ...]

    @property
    def utterances(self) -> list[Utterance]:
        return [row.utterance for row in self.rows]

    @property
    def structures(self) -> list[Structure]:
        """Every row's labels; a row without any is off the task."""
        return [row.structure or Structure(None) for row in self.rows]

    @property
    def streams(self) -> list[str]:
        """SCOUT's four from left to right, or a user's own in the order in which they speak."""
        used = dict.fromkeys(row.utterance.stream for row in self.rows if row.utterance.stream)
        return list(STREAMS if set(used) <= set(STREAMS) else used)

    @property
    def is_labelled(self) -> bool:
        return any(structure.unit is not None for structure in self.structures)

    @property
    def commander(self) -> str:
        """Who directed this trial: its name up to the first underscore, as in `p2.03_main1`."""
        return self.name.partition("_")[0]

    def on_task(self) -> "Transcript":
        rows = (row for row in self.rows if row.structure and row.structure.unit is not None)
        return Transcript(self.name, tuple(rows))

    def labelled(self, structures: Iterable[Structure]) -> "Transcript":
        pairs = zip(self.rows, structures, strict=True)
        rows = (Row(row.utterance, found, row.written_time, row.context) for row, found in pairs)
        return Transcript(self.name, tuple(rows))

    def with_utterances(self, utterances: Iterable[Utterance]) -> "Transcript":
        pairs = zip(self.rows, utterances, strict=True)
        return Transcript(self.name, tuple(replace(row, utterance=new) for row, new in pairs))
