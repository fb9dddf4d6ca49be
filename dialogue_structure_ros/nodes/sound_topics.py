"""Sound from every kind of topic that the package takes, as chunks."""

import sys
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.nodes.late_topic import LateTopic
from dialogue_structure_ros.recording.messages import Message
from dialogue_structure_ros.speech.decoding import Chunk, Format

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


class SoundTopics:
    def __init__(
        self, node: LeanNode, topic: str, info_topic: str, add: Callable[[Chunk], None]
    ) -> None:
        self._topic, self._info_topic, self._add = topic, node.resolve_topic_name(info_topic), add
        self._format: Format | None = None
        self._undescribed: deque[tuple[bytes, float]] = deque(maxlen=2000)
        for stream, name in topics.VOICE_OF.items():
            node.create_subscription(msg.Audio, name, partial(self._on_ours, stream, name), 1000)
        kinds: dict[str, Callable[[Message], None]] = {
            "dialogue_structure_ros/msg/Audio": partial(self._on_ours, COMMANDER, topic),
            "audio_common_msgs/msg/AudioData": self._on_bytes,
            "audio_common_msgs/msg/AudioDataStamped": lambda each: self._on_bytes(each.audio),
            "audio_common_msgs/msg/AudioStamped": self._on_typed,
        }
        self._sound = LateTopic(node, topic, kinds)
        self._info = LateTopic(node, info_topic, {"audio_common_msgs/msg/AudioInfo": self._on_info})

    def look(self) -> str:
        """Call it now and then, from when sound is wanted. Returns why some is being dropped."""
        fault, waiting = self._info.look() + self._sound.look(), self._undescribed
        while waiting and time.monotonic() - waiting[0][1] > _INFO_WAIT:
            waiting.popleft()
            fault = f"Sound is dropped: nothing on {self._info_topic} says what format it has."
        return fault

    def _on_ours(self, speaker: str, topic: str, audio: msg.Audio) -> None:
        format_ = Format(audio.sample_rate, audio.channels, audio.format)
        source, data = f"{topic} {audio.header.frame_id}".strip(), audio.data.tobytes()
        self._add(Chunk(speaker, source, format_, data, audio.pressed, time.monotonic()))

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
        while self._undescribed and self._format:
            data, came_at = self._undescribed.popleft()
            self._add(Chunk(COMMANDER, self._topic, self._format, data, False, came_at))

    def _on_typed(self, message: Message) -> None:
        info = message.audio.info
        field, sample = _PORTAUDIO.get(info.format, ("uint8_data", f"PortAudio {info.format}"))
        format_, data = (
            Format(info.rate, info.channels, sample),
            getattr(message.audio.audio_data, field),
        )
        self._add(Chunk(COMMANDER, self._topic, format_, data.tobytes(), False, time.monotonic()))
