"""Records a live run, through a full disk if need be. It never raises."""

import os
import shutil
import time
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from threading import Thread

from dialogue_structure_ros.recording.storage import Topic
from dialogue_structure_ros.recording.writer import BagWriter

RESERVE_BYTES = 100_000_000
_BULKY = ("odom", "scan", "image_raw", "audio")
_MOST_HELD_BYTES = 100_000_000


class Recorder:
    """Call `tend` about once a second."""

    def __init__(self, folder: Path, topics: Mapping[str, Topic]) -> None:
        self._folder, self._topics = folder, topics
        self._writer: BagWriter | None = None
        self._held: deque[tuple[str, int, bytes]] = deque()
        self._held_bytes = self._dropped = 0
        self._failure, self._is_nearly_full = "", False
        self._syncing = Thread()
        self.tend()

    @property
    def trouble(self) -> str:
        if self._failure:
            lost = f" {self._dropped} messages are lost." if self._dropped else ""
            return (
                f"NOT RECORDING to {self._folder}: {self._failure}. The dialogue is held in memory,"
                f" and is saved if you make room before this run ends.{lost}"
            )
        if self._is_nearly_full:
            return f"The disk of {self._folder} is nearly full, so the sensors are NOT RECORDED."
        return ""

    @property
    def has_unsaved(self) -> bool:
        return bool(self._held or self._dropped)

    def record(self, topic: str, data: bytes) -> None:
        if topic.endswith(_BULKY) and (self._is_nearly_full or self._failure):
            return
        if self._held_bytes > _MOST_HELD_BYTES:
            self._dropped += 1
            return
        self._held.append((topic, time.time_ns(), data))
        self._held_bytes += len(data)
        self._write_held()

    def tend(self) -> None:
        try:
            self._is_nearly_full = shutil.disk_usage(self._folder).free < RESERVE_BYTES
            if self._writer is None:
                self._writer, self._failure = BagWriter(self._folder, self._topics, live=True), ""
            elif not self._writer.path.exists():
                raise OSError(0, "its file has been removed")
            elif not self._syncing.is_alive():  # so that a power cut loses a second at most
                self._syncing = Thread(target=_sync, args=[os.dup(self._writer.file.fileno())])
                self._syncing.start()
        except OSError as error:
            self._fail(error)
        self._write_held()

    def close(self) -> None:
        self.tend()
        try:
            if self._writer:
                self._writer.close()
        except OSError as error:
            self._fail(error)

    def _write_held(self) -> None:
        try:
            while self._writer and self._held:
                self._writer.write(*self._held[0])
                self._held_bytes -= len(self._held.popleft()[2])
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        """The part may end in half a message, so the next one goes in a new part."""
        self._failure = error.strerror or str(error)
        if self._writer:
            self._writer.abandon()
        self._writer = None


def _sync(descriptor: int) -> None:
    with suppress(OSError):  # a write will meet the same fault, and report it
        os.fsync(descriptor)
    os.close(descriptor)
