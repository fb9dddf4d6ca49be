"""Publishes the commander's sound, from a microphone or, in real time, from a file."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from dialogue_structure_ros import msg
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.settings import MicrophoneSettings
from dialogue_structure_ros.speech.decoding import read_sound
from dialogue_structure_ros.speech.spectrum import RATE, Samples

_PERIOD = 0.032
_FORMAT = "F32LE" if sys.byteorder == "little" else "F32BE"


class MicrophoneNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("microphone")
        source = declared(self, MicrophoneSettings()).microphone
        self._publisher = self.create_publisher(msg.Audio, topics.AUDIO, 1000)
        self._device = None
        if Path(source).is_absolute():
            next(read_sound(Path(source)))  # so that a bad file is named at the start
            self._chunks, self._due = _chunks(Path(source)), 0.0
            self._playing = self.every(_PERIOD, self._play)
        else:
            self._listen(source)
        self._peers = Peers(self)

    def destroy_node(self) -> None:
        if self._device:
            self._device.close()
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _publish(self, samples: Samples, rate: int) -> None:
        message = msg.Audio(header=self.header(), sample_rate=rate, channels=1, format=_FORMAT)
        message.data.frombytes(samples.tobytes())
        self._publisher.publish(message)

    def _play(self) -> None:
        """It starts once it is heard."""
        if not self._due and self.is_heard_by("speech", self._publisher):
            self._due = time.monotonic() + 0.3
        while self._due and self._due <= time.monotonic():
            if (chunk := next(self._chunks, None)) is None:
                self._playing.cancel()
                return
            self._publish(chunk, RATE)
            self._due += len(chunk) / RATE

    def _listen(self, name: str) -> None:
        try:
            import sounddevice  # it needs PortAudio, which most installs can do without
        except OSError as error:
            raise InputError(f"microphone:={name}", f"{error}; install libportaudio2") from error
        device = None if name == "default" else int(name) if name.isdecimal() else name
        try:
            rate = round(sounddevice.query_devices(device, "input")["default_samplerate"])
            self._device = stream = sounddevice.InputStream(
                rate,
                round(rate * _PERIOD),
                device,
                channels=1,
                dtype="float32",
                callback=lambda samples, *_: self._publish(samples, rate),
            )
            stream.start()
        except (ValueError, sounddevice.PortAudioError) as error:
            inputs = [d["name"] for d in sounddevice.query_devices() if d["max_input_channels"]]
            there = f"there are {', '.join(inputs)}" if inputs else "this machine has no microphone"
            raise InputError(f"microphone:={name}", f"no such file or device; {there}") from error


def _chunks(path: Path) -> Iterator[Samples]:
    size = round(RATE * _PERIOD)
    for block in read_sound(path):
        yield from (block[at : at + size] for at in range(0, len(block), size))
    yield from np.zeros((80, size), np.float32)  # a pause, to end the last utterance
