"""Publishes the situation, from the commander's words, the microphone and the camera."""

import os
import time
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from threading import Event, Lock, Thread
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus
from PIL import Image as Pillow
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CompressedImage, Image

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.faults import RecentFault
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.sound_topics import SoundTopics
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import SituationSettings
from dialogue_structure_ros.situation.estimator import Estimator
from dialogue_structure_ros.situation.media import StreamedSeconds
from dialogue_structure_ros.speech.decoding import Chunk

_SETTLING = 0.06  # lets an utterance be answered and drawn before this node competes for a core
_MOST_SOURCES, _MOST_JOBS = 8, 60


class SituationNode(LeanNode):
    """The encoders run on a thread of their own. What they are too slow for is dropped."""

    def __init__(self) -> None:
        super().__init__("situation")
        os.nice(5)
        self._settings = settings = declared(self, SituationSettings())
        self._estimator = Estimator(
            optional_path(settings.situation),
            settings.scene,
            guess_activity=settings.guess_activity,
        )
        self._jobs: deque[tuple[str, float, Callable[[], Any]]] = deque(maxlen=_MOST_JOBS)
        self._news, self._closing, self._lock = Event(), Event(), Lock()
        self._is_new_run = False
        self._run, self._frame_at, self._fault = "", 0.0, RecentFault()
        self._seconds_of = lru_cache(_MOST_SOURCES)(lambda source: StreamedSeconds())
        self._sound: SoundTopics | None = None
        self._publisher = self.create_publisher(msg.Situation, topics.SITUATION, 10)
        listen, uses = self.create_subscription, self._estimator.modalities
        listen(msg.Utterance, topics.UTTERANCES, self._on_utterance, topics.DIALOGUE)
        on_raw, on_compressed = (partial(self._on_frame, each) for each in (_raw, _compressed))
        if "video" in uses and settings.is_split:
            listen(CompressedImage, topics.VIEW, on_compressed, topics.SENSOR, raw=True)
        elif "video" in uses:
            listen(Image, topics.CAMERA, on_raw, topics.SENSOR, raw=True)
            listen(
                CompressedImage, topics.COMPRESSED_CAMERA, on_compressed, topics.SENSOR, raw=True
            )
        if "audio" in uses:
            names = settings.audio_topic, settings.audio_info_topic
            self._sound = SoundTopics(self, *names, self._on_sound)
        self._diagnostics = Diagnostics(self, "situation")
        self._worker = Thread(target=self._work, daemon=True)
        self._worker.start()
        self.every(0.5, self._tend)
        self._peers = Peers(self)

    def destroy_node(self) -> None:
        self._closing.set()
        self._news.set()
        self._worker.join(2)
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _on_utterance(self, said: msg.Utterance) -> None:
        if said.run != self._run or said.id == 1:
            with self._lock:
                self._run, self._is_new_run = said.run, True
                self._jobs.clear()
        if said.stream == COMMANDER:
            self._queue("text", lambda: said.text)
            self._news.set()

    def _on_frame(self, decode: Callable[[bytes], Pillow.Image], serialised: bytes) -> None:
        if (
            abs((now := self.dialogue_time()) - self._frame_at)
            >= 0.95 * self._estimator.frame_period
        ):
            self._frame_at = now
            self._queue("video", partial(decode, serialised))

    def _on_sound(self, chunk: Chunk) -> None:
        if chunk.speaker != COMMANDER:
            return
        try:
            for second in self._seconds_of(chunk.source).add(chunk.format, chunk.data):
                self._queue("audio", second.copy)
        except ValueError as error:
            self._fault.note(f"Sound is dropped: {error}.")

    def _work(self) -> None:
        told, due = None, 0.0
        while not self._closing.wait(_SETTLING):
            self._news.clear()
            with self._lock:
                jobs, self._jobs = self._jobs, deque(maxlen=_MOST_JOBS)
                if self._is_new_run:
                    self._is_new_run = False
                    self._estimator.forget()
            for modality, when, content in jobs:
                try:
                    self._estimator.add(modality, when, content())
                except ValueError as error:
                    self._fault.note(f"A camera frame is dropped: {error}.")
            found = self._estimator.estimate(self.dialogue_time())
            if found != told or time.monotonic() >= due:
                told, due = found, time.monotonic() + self._settings.period
                self._publisher.publish(conversions.situation_message(found, self.header()))
            self._news.wait(due - time.monotonic())

    def _queue(self, modality: str, content: Callable[[], Any]) -> None:
        with self._lock:
            self._jobs.append((modality, self.dialogue_time(), content))

    def _tend(self) -> None:
        if not self._worker.is_alive():
            raise RuntimeError("estimation has failed")
        if self._sound and (fault := self._sound.look()):
            self._fault.note(fault)
        if fault := self._fault.text:
            self._diagnostics.set(DiagnosticStatus.ERROR, fault)
        elif self._estimator.lacks:
            self._diagnostics.set(DiagnosticStatus.WARN, f"No Place: {self._estimator.lacks}")
        else:
            self._diagnostics.set()


def _raw(serialised: bytes) -> Pillow.Image:
    return messages.picture(deserialize_message(serialised, Image))


def _compressed(serialised: bytes) -> Pillow.Image:
    return messages.compressed_picture(deserialize_message(serialised, CompressedImage))
