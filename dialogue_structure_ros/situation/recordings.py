"""Labelled recordings to learn from: a manifest of files, bags, or a copy of CEJC."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dialogue_structure_ros.dialogue.tables import candidate_tables, opening_rows
from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.situation import media
from dialogue_structure_ros.situation.media import Event
from dialogue_structure_ros.situations import TASKS, UNKNOWN
from dialogue_structure_ros.speech.decoding import Format

_FILES: Mapping[str, tuple[str, Callable[[Path], Iterable[Event]]]] = {
    "transcript": ("text", media.utterances),
    "audio": ("audio", media.sound),
    "video": ("video", media.frames),
}
_BAG_TOPICS = {
    "text": ["utterances"],
    "audio": ["audio", "commander/audio"],
    "video": ["camera/image_raw"],
}


@dataclass(frozen=True)
class Source:
    """`part` tells apart several sources in one file."""

    path: Path
    read: Callable[[], Iterable[Event]]
    part: str = ""


@dataclass(frozen=True)
class Recording:
    """Those of one `group` share speakers or rooms, and are never split between train and test."""

    group: str
    labels: Mapping[str, str]
    sources: Mapping[str, Source]


def read_manifest(path: Path) -> list[Recording]:
    """A table with a row for each recording. Paths are relative to it."""
    for table in candidate_tables(path):
        for _, cells in opening_rows(table):
            header = [cell.strip().lower() for cell in cells]
            if "group" in header and set(header) & set(_FILES) and set(header) & set(TASKS):
                rows = ((number, [cell.strip() for cell in row]) for number, row in table)
                return _recordings(path, header, rows)
    raise InputError(
        path,
        f"found no header with group, one of {', '.join(_FILES)} and one of {', '.join(TASKS)}",
    )


def _recordings(
    path: Path, header: Sequence[str], rows: Iterable[tuple[int, list[str]]]
) -> list[Recording]:
    recordings, spellings = [], dict[tuple[str, str], str]()
    for number, cells in rows:
        row = {name: cell for name, cell in zip(header, cells, strict=False) if cell}
        files = {name: path.parent / row[name].replace("\\", "/") for name in _FILES if name in row}
        if any(cells[len(header) :]):
            raise InputError(path, f"row {number}: it has more cells than the header")
        if row and ("group" not in row or not files):
            raise InputError(path, f"row {number}: give a group, and at least one file")
        with naming(path):
            missing = [file for file in files.values() if not file.is_file()]
        if missing:
            raise InputError(path, f"row {number}: there is no file {missing[0]}")
        labels = {
            task: spellings.setdefault((task, _key(row[task])), row[task])
            for task in TASKS
            if _key(row.get(task, UNKNOWN)) != UNKNOWN
        }
        sources = {_FILES[n][0]: Source(f, partial(_FILES[n][1], f)) for n, f in files.items()}
        recordings += [Recording(_key(row["group"]), labels, sources)] if row else []
    return recordings


def _key(name: str) -> str:
    """Two spellings of one group would put its speakers on both sides of a split."""
    return " ".join(unicodedata.normalize("NFKC", name).lower().split()).rstrip(".")


def read_bag(path: Path) -> list[Recording]:
    """Labels hold from when the experimenter sets them until they change or the trial ends."""
    bag, group, spans = Bag(path), str(path), []
    for record in bag.records(["trial", "situation/labels"]):
        labels = {}
        if record.topic != "trial":
            found = messages.situation(record.message).estimates
            labels = {task: estimate.label for task, estimate in found.items()}
        elif record.message.event == "note":
            continue
        elif record.message.event == "start":
            group = _key(record.message.participant) or group
        spans.append((record.time, group, labels))
    if not any(labels for *_, labels in spans):
        raise InputError(path, "its situation was not labelled in the experimenter's console")
    ends = [*(time for time, *_ in spans[1:]), 2**63]
    return [
        Recording(
            group,
            labels,
            {
                name: Source(path, partial(_bag_events, path, topics, start, end), str(start))
                for name, topics in _BAG_TOPICS.items()
                if any(map(bag.has, topics))
            },
        )
        for (start, group, labels), end in zip(spans, ends, strict=True)
        if labels
    ]


def _bag_events(path: Path, topics: Sequence[str], start: int, end: int) -> Iterator[Event]:
    sounds, due = {topic: media.StreamedSeconds() for topic in topics}, 0.0
    for topic, when, _, message in Bag(path).records(topics):
        if when >= end:
            return
        if (time := (when - start) / 1e9) < 0:
            continue
        try:
            if topic == "utterances" and message.stream == COMMANDER:
                yield Event(time, time, "text", message.text)
            elif topic == "camera/image_raw" and time >= due:
                due = time // 1 + 1
                yield Event(time, time, "video", messages.picture(message))
            elif topic.endswith("audio"):
                format_ = Format(message.sample_rate, message.channels, message.format)
                for second in sounds[topic].add(format_, message.data.tobytes()):
                    yield Event(time, time, "audio", second)
        except ValueError as error:
            raise InputError(path, f"{topic}: {error}") from error
