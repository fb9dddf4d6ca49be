"""A copy of the Corpus of Everyday Japanese Conversation. This has not met the real files."""

import csv
import io
import re
from functools import partial
from pathlib import Path

from dialogue_structure_ros.errors import InputError, read_bytes
from dialogue_structure_ros.situation import media
from dialogue_structure_ros.situation.media import Event
from dialogue_structure_ros.situation.recordings import Recording, Source
from dialogue_structure_ros.situations import TASKS
from dialogue_structure_ros.yaml_files import read_mapping

LABEL_MAP = Path(__file__).with_name("cejc.yaml")
_COLUMNS = dict(zip(TASKS, ("形式", "場所", "活動", "話者間の関係性"), strict=True))
_TAG = re.compile(r"\([A-Z]+ ?|[()]")


def metadata_file(folder: Path) -> Path | None:
    names = ("conversation.csv", "会話.csv")
    return next(
        (path for name in names for d in ("", "*/") for path in folder.glob(d + name)), None
    )


def _rows(path: Path, columns: tuple[str, ...]) -> list[dict[str, str]]:
    try:
        reader = csv.DictReader(io.StringIO(read_bytes(path).decode("cp932")), restval="")
    except UnicodeDecodeError as error:
        raise InputError(path, "expected CEJC's own encoding, cp932") from error
    if missing := [name for name in columns if name not in (reader.fieldnames or ())]:
        raise InputError(path, f"it has no column {missing[0]}")
    return list(reader)


def read_cejc(folder: Path, metadata: Path, label_map: Path = LABEL_MAP) -> list[Recording]:
    """Grouped by informant, whose home and family recur from one session to the next."""
    known, recordings = read_mapping(label_map), []
    for row in _rows(metadata, ("会話ID", "協力者ID", *_COLUMNS.values())):
        name, labels = row["会話ID"], dict[str, str]()
        for task, column in _COLUMNS.items():
            value, values = row[column].strip(), known.get(column)
            if value and not (isinstance(values, dict) and value in values):
                raise InputError(label_map, f"add {value!r} under {column}, for {name}")
            labels |= {task: known[column][value]} if value and known[column][value] else {}
        if (transcript := next(folder.glob(f"data/*/*/{name}-luu.csv"), None)) is None:
            raise InputError(folder, f"there is no data/*/*/{name}-luu.csv")
        sources = {"text": Source(transcript, partial(_utterances, transcript))}
        for modality, pattern, read in (
            ("audio", "_IC0A.wav", media.sound),
            ("video", "*.mp4", media.frames),
        ):
            if path := min(transcript.parent.glob(name + pattern), default=None):
                sources[modality] = Source(path, partial(read, path))
        recordings.append(Recording(row["協力者ID"], labels, sources))
    return recordings


def _utterances(path: Path) -> list[Event]:
    try:
        return sorted(
            Event(float(row["startTime"]), float(row["endTime"]), "text", _TAG.sub("", row["text"]))
            for row in _rows(path, ("startTime", "endTime", "text"))
        )
    except ValueError as error:
        raise InputError(path, error) from error
