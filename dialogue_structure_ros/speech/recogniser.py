"""Speech recognition as its users see it."""

from collections.abc import Iterable

from dialogue_structure_ros.model_folder import ModelFolder
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL
from dialogue_structure_ros.speech.listener import Heard, Listener
from dialogue_structure_ros.speech.spectrum import Samples
from dialogue_structure_ros.speech.voice import VoiceDetector
from dialogue_structure_ros.speech.whisper import Whisper


class Recogniser:
    def __init__(self, model: str = DEFAULT_SPEECH_MODEL, threads: int = 2) -> None:
        folder = ModelFolder.open(model, "speech")
        self._whisper, self._detector = Whisper(folder, threads), folder.session("vad", 1)

    def listener(self) -> Listener:
        """Make one for each live stream of sound."""
        return Listener(self._whisper.recognise, VoiceDetector(self._detector))

    def utterances(self, sound: Iterable[Samples]) -> list[Heard]:
        listener = self.listener()
        return [heard for block in sound for heard in listener.hear(block)] + listener.end()
