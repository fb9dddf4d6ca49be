"""The benchmark's seat in a graph: it speaks on the public topics, and notes when answers come."""

import time
from collections.abc import Callable

from geometry_msgs.msg import Twist
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, Utterance
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.recording import messages


class ProbeNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("probe")
        self.relayed_at = self.halted_at = self.moved_at = 0.0
        self._speakers = {
            stream: self.create_publisher(String, topic, topics.DIALOGUE)
            for stream, topic in topics.SAID_ON.items()
        }
        self._voice = self.create_publisher(msg.Audio, topics.VOICE_OF[NAVIGATOR], 1000)
        self.create_subscription(String, topics.TO_NAVIGATOR, self._on_relay, topics.DIALOGUE)
        self.create_subscription(Twist, topics.CMD_VEL, self._on_command, 10)

    @property
    def is_heard(self) -> bool:
        return self.is_heard_by("floors", self._speakers[COMMANDER])

    def say(self, text: str, stream: str = COMMANDER) -> float:
        sent = time.perf_counter()
        self._speakers[stream].publish(String(data=text))
        return sent

    def speak(self, samples: bytes, rate: int) -> None:
        """As the navigator, so that the words are recognised but order nothing."""
        audio = msg.Audio(sample_rate=rate, channels=1, format="S16LE")
        audio.data.frombytes(samples)
        self._voice.publish(audio)

    def follow(
        self, on_utterance: Callable[[Utterance], None], on_structure: Callable[[int], None]
    ) -> None:
        listen = self.create_subscription
        listen(
            msg.Utterance,
            topics.UTTERANCES,
            lambda m: on_utterance(messages.utterance(m)),
            topics.DIALOGUE,
        )
        listen(msg.Structure, topics.STRUCTURE, lambda m: on_structure(m.id), topics.DIALOGUE)  # type: ignore[attr-defined]

    def _on_relay(self, _: String) -> None:
        self.relayed_at = time.perf_counter()

    def _on_command(self, twist: Twist) -> None:
        if twist.linear.x or twist.angular.z:
            self.moved_at = time.perf_counter()
        elif self.halted_at < self.moved_at:
            self.halted_at = time.perf_counter()
