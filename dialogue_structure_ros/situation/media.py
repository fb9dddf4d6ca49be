"""Files as timed events: an utterance, a second of sound, or a frame."""

import heapq
import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import av
import numpy as np

from dialogue_structure_ros.dialogue.marks import without_marks
from dialogue_structure_ros.dialogue.reading import NoHeaderError, read_transcript
from dialogue_structure_ros.dialogue.times import without_strays
from dialogue_structure_ros.dialogue.utterance import COMMANDER, STREAMS
from dialogue_structure_ros.errors import InputError, read_text
from dialogue_structure_ros.recording.messages import check_size
from dialogue_structure_ros.speech.decoding import Format, StreamDecoder, opened, read_sound
from dialogue_structure_ros.speech.spectrum import RATE, Samples

_UNTIMED_GAP = 3.0
_FROM_THE_START = 86_400.0


class Event(NamedTuple):
    """Its `start` and `end` are in seconds from the start of the recording."""

    start: float
    end: float
    modality: str
    content: Any


def merged(*streams: Iterable[Event]) -> Iterator[Event]:
    return heapq.merge(*streams, key=lambda event: event.start)


def utterances(path: Path) -> list[Event]:
    """A transcript, or plain text with an utterance a line. Of SCOUT's streams, the commander's."""
    try:
        said = read_transcript(path).utterances
        is_scout = all(each.stream in (*STREAMS, "") for each in said)
        times = without_strays([each.time for each in said])
        rows = [
            (t, e.text if e.stream == COMMANDER or not is_scout else "")
            for t, e in zip(times, said, strict=True)
        ]
    except NoHeaderError:
        rows = [(None, line) for line in read_text(path).splitlines() if line.strip()]
    first = next((time for time, _ in rows if time is not None), 0.0)
    origin, latest, events = first if first > _FROM_THE_START else 0.0, -_UNTIMED_GAP, []
    for time, text in rows:
        latest = latest + _UNTIMED_GAP if time is None else max(latest, time - origin, 0.0)
        if words := without_marks(text):
            events.append(Event(latest, latest, "text", words))
    return events


class _Seconds:
    """Cuts a stream of samples into whole seconds."""

    def __init__(self) -> None:
        self._unread: Samples = np.zeros(0, np.float32)

    def add(self, samples: Samples) -> list[Samples]:
        sound = np.concatenate([self._unread, samples])
        whole = len(sound) // RATE * RATE
        self._unread = sound[whole:]
        return list(sound[:whole].reshape(-1, RATE))


class StreamedSeconds:
    """Whole seconds of one source's sound. Raises ValueError for data that cannot be decoded."""

    def __init__(self) -> None:
        self._decoder: StreamDecoder | None = None
        self._cutter = _Seconds()

    def add(self, format_: Format, data: bytes) -> list[Samples]:
        if self._decoder is None or self._decoder.format != format_:
            self._decoder = StreamDecoder(format_)
        return self._cutter.add(self._decoder.decode(data))


def sound(path: Path) -> Iterator[Event]:
    cutter = _Seconds()
    for at, second in enumerate(each for block in read_sound(path) for each in cutter.add(block)):
        yield Event(at, at + 1, "audio", second)


def frames(path: Path, period: float = 1.0) -> Iterator[Event]:
    """From a video, or a single picture."""
    due, first = 0.0, None
    with opened(path, "a video or picture") as container:
        if not container.streams.video:
            raise InputError(path, "it has no picture")
        codec = container.streams.video[0].codec_context
        try:
            check_size(codec.width, codec.height)
        except ValueError as error:
            raise InputError(path, error) from error
        frame: av.VideoFrame
        for frame in container.decode(video=0):
            first = (frame.time or 0.0) if first is None else first
            if (time := (frame.time or 0.0) - first) >= due:
                due = (math.floor(time / period) + 1) * period
                yield Event(time, time, "video", frame.to_image())  # type: ignore[no-untyped-call]
