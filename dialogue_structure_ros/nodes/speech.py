"""Turns sound, and other recognisers' results, into speech for the floors node."""

import sys

from diagnostic_msgs.msg import DiagnosticStatus
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.nodes.late_topic import LateTopic
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.sound_topics import SoundTopics
from dialogue_structure_ros.recording.messages import Message
from dialogue_structure_ros.settings import SpeechSettings
from dialogue_structure_ros.speech.hearing import Hearing
from dialogue_structure_ros.speech.listener import Heard


class SpeechNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("speech")
        settings = declared(self, SpeechSettings())
        self._speakers = {
            stream: self.create_publisher(msg.Speech, topic, topics.DIALOGUE)
            for stream, topic in topics.SPOKEN_ON.items()
        }
        self._status = self.create_publisher(String, topics.SPEECH_STATUS, topics.LATEST)
        self._diagnostics = Diagnostics(self, "speech")
        self._hearing = hearing = Hearing(settings.speech, round(settings.threads), self._tell)
        self._told: tuple[str, str] | None = None
        self._sound = SoundTopics(
            self, settings.audio_topic, settings.audio_info_topic, hearing.add
        )
        kinds = {"hri_msgs/msg/LiveSpeech": self._on_live_speech}
        self._live_speech = LateTopic(self, settings.live_speech_topic, kinds)
        self.every(0.25, self._tend)
        self._peers = Peers(self)

    def destroy_node(self) -> None:
        self._hearing.close()
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _tell(self, speaker: str, heard: Heard) -> None:
        message = msg.Speech(text=heard.text, confidence=heard.confidence, age=heard.seconds)
        self._speakers[speaker].publish(message)

    def _on_live_speech(self, speech: Message) -> None:
        if speech.final.strip():
            confidence = speech.confidence if 0 <= speech.confidence <= 1 else 0.0
            self._tell(COMMANDER, Heard(speech.final, confidence))

    def _tend(self) -> None:
        """Subscribes only once it can act, so that a publisher that waits for a match is heard."""
        hearing = self._hearing
        if not hearing.is_alive:
            raise RuntimeError("recognition has failed")
        if self.is_heard_by("floors", self._speakers[COMMANDER]) and (
            fault := self._live_speech.look() + ("" if hearing.hindrance else self._sound.look())
        ):
            hearing.fault.note(fault)
        if (told := (hearing.hindrance, hearing.fault.text)) == self._told:
            return
        self._told = told
        self._status.publish(String(data=hearing.hindrance))
        if hearing.fault.text:
            print(hearing.fault.text, file=sys.stderr, flush=True)
            self._diagnostics.set(DiagnosticStatus.ERROR, hearing.fault.text)
        elif hearing.hindrance:
            self._diagnostics.set(DiagnosticStatus.WARN, f"No speech: {hearing.hindrance}")
        else:
            self._diagnostics.set()
