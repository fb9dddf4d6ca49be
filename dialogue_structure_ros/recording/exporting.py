"""A bag as labelled transcripts, with its pictures."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.writing import save, write_transcript
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.recording.contents import DIALOGUE_TOPICS, Contents, RecordedTrial
from dialogue_structure_ros.structure.parser import Parser

_PICTURE = "commander/picture"


class Export:
    def __init__(self, bag: Bag) -> None:
        self._bag, self._contents = bag, Contents(bag)
        self._pictures: list[tuple[RecordedTrial, int]] = []
        for record in bag.records([*DIALOGUE_TOPICS, _PICTURE]):
            if record.topic == _PICTURE:
                trial = self._contents.trials[-1]
                self._pictures.append((trial, len(trial.said)))
            else:
                self._contents.add(record)
        self._contents.finish(Parser)

    def to_file(self, path: Path, number: int | None) -> None:
        """The whole recording, or the trial of that number."""
        self._write(self._chosen(number), path)

    def _chosen(self, number: int | None) -> list[RecordedTrial]:
        trials = [trial for trial in self._contents.trials if number in (None, trial.number)]
        if not trials:
            numbers = ", ".join(str(trial.number) for trial in self._contents.trials)
            raise InputError(self._bag.path, f"it has no trial {number}; it has {numbers}")
        return trials

    def to_folder(self, folder: Path, suffix: str, number: int | None) -> list[Path]:
        """A file for each trial."""
        paths = []
        for trial in self._chosen(number):
            paths.append(folder / f"{self._contents.name_of(trial)}_dialogue-structure.{suffix}")
            self._write([trial], paths[-1])
        return paths

    def _write(self, trials: Sequence[RecordedTrial], path: Path) -> None:
        said = [each for trial in trials for each in trial.said]
        rows = list(self._contents.as_corrected(path.stem, said).rows)
        names: dict[int, str] = {}
        first = 0
        for trial in trials:
            start = trial.start
            heading = f"trial {trial.number}: {start.participant} {start.condition}".strip()
            remarks = [(0, heading)] * bool(trial.number)
            remarks += [(max(0, before - 1), f"note: {note}") for before, note in trial.notes]
            for at, (owner, before) in enumerate(self._pictures):
                if owner is trial:
                    names[at] = f"picture_{len(names) + 1:03}"
                    remarks.append((before, names[at]))
            for position, remark in remarks:
                row = rows[at := first + min(position, len(trial.said) - 1)]
                rows[at] = replace(row, context="; ".join(filter(None, (row.context, remark))))
            first += len(trial.said)
        write_transcript(Transcript(path.stem, tuple(rows)), path)
        for at, record in enumerate(self._bag.records([_PICTURE] * bool(names))):
            if at in names:
                suffix = "png" if "png" in record.message.format else "jpg"
                picture = path.with_name(f"{path.stem}_pictures") / f"{names[at]}.{suffix}"
                save(picture, record.message.data.tobytes())
