"""What the consoles publish."""

from collections.abc import Sequence
from dataclasses import asdict

from std_msgs.msg import Empty, String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.situations import Situation


class Outlets:
    """It is called from the server's thread."""

    def __init__(self, node: LeanNode) -> None:
        self._header, publisher = node.header, node.create_publisher
        self.speakers = {
            stream: publisher(String, topic, topics.DIALOGUE)
            for stream, topic in topics.SAID_ON.items()
        }
        self._voices = {
            stream: publisher(msg.Audio, topic, 1000) for stream, topic in topics.VOICE_OF.items()
        }
        self._sticks = publisher(msg.Drive, topics.DRIVE, 1)
        self._shutter = publisher(Empty, topics.TAKE_PICTURE, 10)
        self._choices = publisher(msg.Choice, topics.WIZARD_CHOICE, topics.DIALOGUE)
        self._mode = publisher(String, topics.WIZARD_MODE, topics.LATEST)
        self._trial = publisher(msg.Trial, topics.TRIAL, topics.DIALOGUE)
        self._labels = publisher(msg.Situation, topics.SITUATION_LABELS, topics.DIALOGUE)
        self._corrections = publisher(msg.Correction, topics.CORRECTIONS, topics.DIALOGUE)

    def say(self, stream: str, text: str) -> None:
        self.speakers[stream].publish(String(data=text))

    def speak(self, stream: str, source: str, rate: int, samples: bytes, pressed: bool) -> None:
        audio = msg.Audio(header=self._header(), sample_rate=rate, channels=1, format="S16LE")
        audio.header.frame_id, audio.pressed = source, pressed
        audio.data.frombytes(samples)
        self._voices[stream].publish(audio)

    def steer(self, forward: float, left: float) -> None:
        self._sticks.publish(msg.Drive(forward=forward, left=left))

    def take_picture(self) -> None:
        self._shutter.publish(Empty())

    def decide(self, run: str, proposal: str, lines: Sequence[tuple[str, str]]) -> None:
        wanted = [msg.Line(stream=stream, text=text) for stream, text in lines]
        self._choices.publish(msg.Choice(run=run, proposal=proposal, lines=wanted))

    def switch(self, mode: str) -> None:
        self._mode.publish(String(data=mode))

    def mark(self, event: TrialEvent) -> None:
        self._trial.publish(msg.Trial(header=self._header(), **asdict(event)))

    def label(self, situation: Situation) -> None:
        self._labels.publish(conversions.situation_message(situation, self._header()))

    def correct(self, run: str, id_: int, structure: Structure) -> None:
        message = msg.Correction(header=self._header(), run=run, id=id_)
        self._corrections.publish(conversions.with_links(message, structure))
