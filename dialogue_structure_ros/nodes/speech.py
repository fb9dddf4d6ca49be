"""Turns sound, and other recognisers' results, into speech for the floors node."""

import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.late_topic import LateTopic
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording.messages import Message
from dialogue_structure_ros.settings import SpeechSettings
from dialogue_structure_ros.speech.decoding import Format
from dialogue_structure_ros.speech.hearing import Chunk, Hearing
from dialogue_structure_ros.speech.listener import Heard

# Two packages are named audio_common_msgs. One sends bytes and describes them on another topic;
# the other sends typed arrays, and names the type by PortAudio's number for it.
_ORDER = "LE" if sys.byteorder == "little" else "BE"
_PORTAUDIO = {
    1: ("float32_data", f"F32{_ORDER}"),
    2: ("int32_data", f"S32{_ORDER}"),
    8: ("int16_data", f"S16{_ORDER}"),
    16: ("int8_data", "S8"),
    32: ("uint8_data", "U8"),
}
_INFO_WAIT = 12.0  # ros-drivers' audio_capture repeats its audio_info every 5 s


class SpeechNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("speech")
        self._settings = settings = declared(self, SpeechSettings())
        self._speakers = {
            stream: self.create_publisher(msg.Speech, topic, topics.DIALOGUE)
            for stream, topic in topics.SPOKEN_ON.items()
        }
        self._status = self.create_publisher(String, topics.SPEECH_STATUS, topics.LATEST)
        self._diagnostics = self.create_publisher(DiagnosticArray, topics.DIAGNOSTICS, 10)
        self._hearing = Hearing(settings.speech, round(settings.threads), self._tell)
        self._format: Format | None = None
        self._undescribed: deque[tuple[bytes, float]] = deque(maxlen=2000)
        self._told: tuple[str, str] | None = None
        for stream, topic in topics.VOICE_OF.items():
            self.create_subscription(msg.Audio, topic, partial(self._on_ours, stream, topic), 1000)
        sound_types: dict[str, Callable[[Message], None]] = {
            "dialogue_structure_ros/msg/Audio": partial(self._on_ours, COMMANDER, topics.AUDIO),
            "audio_common_msgs/msg/AudioData": self._on_bytes,
            "audio_common_msgs/msg/AudioDataStamped": lambda each: self._on_bytes(each.audio),
            "audio_common_msgs/msg/AudioStamped": self._on_typed,
        }
        info_types = {"audio_common_msgs/msg/AudioInfo": self._on_info}
        text_types = {"hri_msgs/msg/LiveSpeech": self._on_live_speech}
        self._sound = LateTopic(self, settings.audio_topic, sound_types)
        self._others = [
            LateTopic(self, settings.audio_info_topic, info_types),
            LateTopic(self, settings.live_speech_topic, text_types),
        ]
        self.every(0.25, self._tend)
        self.every(1.0, self._publish_diagnostics)
        self._peers = Peers(self)

    def destroy_node(self) -> None:
        self._hearing.close()
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _tell(self, speaker: str, heard: Heard) -> None:
        message = msg.Speech(text=heard.text, confidence=heard.confidence, age=heard.seconds)
        self._speakers[speaker].publish(message)

    def _on_ours(self, speaker: str, topic: str, audio: msg.Audio) -> None:
        format_ = Format(audio.sample_rate, audio.channels, audio.format)
        source = f"{topic} {audio.header.frame_id}".strip()
        chunk = Chunk(
            speaker, source, format_, audio.data.tobytes(), audio.pressed, time.monotonic()
        )
        self._hearing.add(chunk)

    def _on_bytes(self, audio: Message) -> None:
        self._undescribed.append((bytes(audio.data), time.monotonic()))
        self._release()

    def _on_info(self, info: Message) -> None:
        self._format = Format(
            info.sample_rate, info.channels, info.sample_format, info.coding_format
        )
        self._release()

    def _release(self) -> None:
        """Bytes mean nothing until their format is known, so they wait for it."""
        waiting = self._undescribed
        while waiting and self._format:
            self._add(self._format, *waiting.popleft())
        while waiting and time.monotonic() - waiting[0][1] > _INFO_WAIT:
            waiting.popleft()
            topic = self.resolve_topic_name(self._settings.audio_info_topic)
            self._hearing.complain(f"Sound is dropped: nothing on {topic} says what format it has.")

    def _on_typed(self, message: Message) -> None:
        info = message.audio.info
        field, sample = _PORTAUDIO.get(info.format, ("uint8_data", f"PortAudio {info.format}"))
        data = getattr(message.audio.audio_data, field).tobytes()
        self._add(Format(info.rate, info.channels, sample), data, time.monotonic())

    def _add(self, format_: Format, data: bytes, came_at: float) -> None:
        self._hearing.add(
            Chunk(COMMANDER, self._settings.audio_topic, format_, data, False, came_at)
        )

    def _on_live_speech(self, speech: Message) -> None:
        if speech.final.strip():
            confidence = speech.confidence if 0 <= speech.confidence <= 1 else 0.0
            self._tell(COMMANDER, Heard(speech.final, confidence))

    def _tend(self) -> None:
        """Subscribes only once it can act, so that a publisher that waits for a match is heard."""
        hearing = self._hearing
        if not hearing.is_alive:
            raise RuntimeError("recognition has failed")
        if self.is_heard_by("floors", self._speakers[COMMANDER]):
            for topic in (*self._others, *[self._sound] * (not hearing.hindrance)):
                if fault := topic.look():
                    hearing.complain(fault)
        self._release()
        if (told := (hearing.hindrance, hearing.fault)) != self._told:
            self._told = told
            self._status.publish(String(data=hearing.hindrance))
            if hearing.fault:
                print(hearing.fault, file=sys.stderr, flush=True)

    def _publish_diagnostics(self) -> None:
        name, hearing = f"{self.get_fully_qualified_name()}: speech", self._hearing
        status = DiagnosticStatus(name=name, message="OK")
        if hearing.fault:
            status.level, status.message = DiagnosticStatus.ERROR, hearing.fault
        elif hearing.hindrance:
            status.level, status.message = DiagnosticStatus.WARN, f"No speech: {hearing.hindrance}"
        self._diagnostics.publish(DiagnosticArray(header=self.header(), status=[status]))
