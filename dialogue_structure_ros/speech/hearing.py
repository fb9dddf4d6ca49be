"""Live streams of sound, heard on a thread of their own so that recognition holds nothing up."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from queue import Empty, SimpleQueue
from threading import Event, Thread

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.faults import RecentFault
from dialogue_structure_ros.model_folder import NotFetchedError
from dialogue_structure_ros.speech.decoding import Chunk, StreamDecoder
from dialogue_structure_ros.speech.listener import Heard, Listener
from dialogue_structure_ros.speech.recogniser import Recogniser
from dialogue_structure_ros.speech.spectrum import RATE

_CEASED_AFTER = 0.7
_STALE_AFTER = 5.0
"""Words that are recognised later than this are read back: the moment may have passed."""
_LONGEST_BACKLOG = 30.0
_MOST_SOURCES = 8


@dataclass
class _Source:
    decoder: StreamDecoder
    listener: Listener
    latest: Chunk
    seconds: float = 0.0


class Hearing:
    """`tell` gets a speaker and what was heard, whose `seconds` then run up to the present."""

    def __init__(self, model: str, threads: int, tell: Callable[[str, Heard], None]) -> None:
        self.hindrance = "the model is loading"
        """Why nothing can be recognised, if so."""
        self._tell = tell
        self._chunks: SimpleQueue[Chunk] = SimpleQueue()
        self._sources: dict[tuple[str, str], _Source] = {}
        self.fault = RecentFault()
        self._closing = Event()
        self._thread = Thread(target=self._work, args=(model, threads), daemon=True)
        self._thread.start()

    @property
    def is_alive(self) -> bool:
        return self._thread.is_alive()

    def add(self, chunk: Chunk) -> None:
        if not self.hindrance:
            self._chunks.put(chunk)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(2)

    def _work(self, model: str, threads: int) -> None:
        os.nice(5)  # on Linux, for this thread alone
        while self.hindrance:
            try:
                recogniser, self.hindrance = Recogniser(model, threads), ""
            except Exception as error:  # whatever it is, the run goes on with typing
                self.hindrance = str(error) if isinstance(error, InputError) else repr(error)
                if self._closing.wait(2 if isinstance(error, NotFetchedError) else 30):
                    return
        while not self._closing.is_set():
            with suppress(Empty):
                self._hear(self._chunks.get(timeout=0.05), recogniser)
            for key, source in list(self._sources.items()):
                silent_for = time.monotonic() - source.latest.came_at - source.seconds
                if silent_for > _CEASED_AFTER and self._chunks.empty():
                    self._drop(key, source.latest.pressed or source.listener.is_in_mid_word)

    def _hear(self, chunk: Chunk, recogniser: Recogniser) -> None:
        key = (chunk.speaker, chunk.source)
        source = self._sources.get(key)
        try:
            if time.monotonic() - chunk.came_at > _LONGEST_BACKLOG:
                raise ValueError("recognition is too slow for this machine; use a smaller model")
            if source is None or source.decoder.format != chunk.format:
                self._drop(key, was_cut_off=True)
                if len(self._sources) >= _MOST_SOURCES:
                    raise ValueError(f"there are more than {_MOST_SOURCES} sources at once")
                source = _Source(StreamDecoder(chunk.format), recogniser.listener(), chunk)
                self._sources[key] = source
            samples = source.decoder.decode(chunk.data)
        except ValueError as error:
            self.fault.note(f"Sound from {chunk.source} is dropped: {error}.")
            if source:
                source.listener.distrust()
            return
        is_let_go = source.latest.pressed and not chunk.pressed
        source.latest, source.seconds = chunk, min(len(samples) / RATE, 2.0)
        self._pass_on(source.listener.hear(samples, chunk.pressed or is_let_go), chunk)
        if is_let_go:
            self._drop(key, was_cut_off=False)

    def _drop(self, key: tuple[str, str], was_cut_off: bool) -> None:
        if source := self._sources.pop(key, None):
            if was_cut_off:
                source.listener.distrust()
            self._pass_on(source.listener.end(), source.latest)

    def _pass_on(self, heard: list[Heard], chunk: Chunk) -> None:
        delay = time.monotonic() - chunk.came_at
        for each in heard:
            confidence = each.confidence if delay < _STALE_AFTER else 0.0
            self._tell(
                chunk.speaker, replace(each, confidence=confidence, seconds=each.seconds + delay)
            )
