"""A transcript as a bag, with its labels as corrections."""

import json
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from dialogue_structure_ros.dialogue.times import without_strays
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.utterance import STREAMS
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.provenance import versions
from dialogue_structure_ros.recording.format import encode, encode_utterance
from dialogue_structure_ros.recording.writer import new_bag, our_topics

_RUN = "imported"
_LATEST_STAMP = 2**31 - 1
_MARGIN = 1e6


def import_transcript(transcript: Transcript, folder: Path) -> None:
    if others := set(transcript.streams) - set(STREAMS):
        raise InputError(transcript.name, f"{min(others)!r} is not one of {', '.join(STREAMS)}")
    rows, times = transcript.rows, [said.time for said in transcript.utterances]
    stamps, log_times = _stamps(times), _stamps(without_strays(times))
    number = {row.utterance.id: at for at, row in enumerate(rows, 1)}
    spare_unit = 1 + max(found.unit or 0 for found in transcript.structures)
    # What the messages have no room for, so that an export gives the file back.
    written = [
        [row.utterance.id, row.written_time, row.context, found.antecedent]
        for row, found in zip(rows, transcript.structures, strict=True)
    ]
    source = {"name": transcript.name, "participant": transcript.commander, "rows": written}
    time = next(filter(None, log_times), 10**9)
    is_labelled = transcript.is_labelled
    with new_bag(folder, our_topics("mfd", ["settings", "utterances", "corrections"])) as bag:
        settings = json.dumps(versions() | {"source": source})
        bag.write("settings", time, encode("settings", data=settings))
        for at, (said, found) in enumerate(
            zip(transcript.utterances, transcript.structures, strict=True)
        ):
            data = encode_utterance(stamps[at], _RUN, at + 1, said.stream, said.text)
            bag.write("utterances", log_times[at], data)
            if is_labelled:
                label = encode(
                    "corrections",
                    header=stamps[at],
                    run=_RUN,
                    id=at + 1,
                    unit=spare_unit if found.unit == 0 else found.unit or 0,
                    antecedent=number.get(found.antecedent or "", 0),
                    spans_run=found.spans_run,
                    relation=found.relation or "",
                )
                bag.write("corrections", log_times[at], label)


def _stamps(times: Sequence[float | None]) -> list[int]:
    """In nanoseconds, with zero for no time. What ROS cannot hold is moved into its range."""
    middle = median([time for time in times if time is not None] or [0.0])
    shift = 0.0 if _MARGIN < middle < _LATEST_STAMP - _MARGIN else _MARGIN - round(middle, -6)
    return [
        0 if time is None else round(min(max(time + shift, 1.0), _LATEST_STAMP) * 1e9)
        for time in times
    ]
