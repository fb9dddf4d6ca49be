"""What the benchmark is given: the user's own transcripts and sound, or made-up dialogue."""

import random
import wave
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from dialogue_structure_ros.dialogue.reading import read_transcript, transcript_files
from dialogue_structure_ros.dialogue.transcript import Row, Transcript
from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, Utterance
from dialogue_structure_ros.dialogue.writing import write_transcript
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.manager.conversation import Conversation
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.speech.decoding import read_sound
from dialogue_structure_ros.speech.spectrum import RATE, Samples

TRIAL_ROWS = 280
"""As in an average SCOUT trial."""
SIZES = (TRIAL_ROWS, 10 * TRIAL_ROWS)
_ORDERS = (
    "move forward {n} feet",
    "okay can you back up about {n} inches please",
    "turn {side} {n}0 degrees and take a picture",
    "go through the {colour} door on your {side}",
    "what is the {colour} thing {n} feet in front of you",
    "uh I think we have seen that {colour} one before",
)


def _made_up() -> Iterator[Utterance]:
    chance, talk = random.Random(0), Conversation(Manager(), None)
    while len(talk.said) < SIZES[1]:
        side, colour = chance.choice(("left", "right")), chance.choice(("red", "wooden", "far"))
        talk.hear(
            COMMANDER,
            chance.choice(_ORDERS).format(n=chance.randint(2, 9), side=side, colour=colour),
        )
        talk.wait(chance.uniform(2, 15))
        if talk.manager.is_busy:
            talk.hear(NAVIGATOR, "done and sent")
    yield from talk.said


@dataclass
class Inputs:
    folder: Path
    transcripts: Path | None
    sound: Path | None
    soak_utterances: int

    @cached_property
    def _said(self) -> list[Utterance]:
        if self.transcripts is None:
            return list(_made_up())
        files = transcript_files([self.transcripts])
        said = [u for path in files for u in read_transcript(path).utterances if u.stream]
        if not any(each.stream == COMMANDER for each in said):
            raise InputError(self.transcripts, f"no line of it is on the stream {COMMANDER}")
        return said

    def utterances(self, count: int) -> list[Utterance]:
        said = enumerate(islice(cycle(self._said), count), 1)
        return [replace(each, id=str(number), time=4.0 * number) for number, each in said]

    def orders(self, count: int) -> list[str]:
        return list(islice(cycle(u.text for u in self._said if u.stream == COMMANDER), count))

    def speech(self, clips: int) -> Samples:
        """So many clips, with a second of silence after each."""
        if self.sound is None or not (files := sorted(self.sound.glob("[!.]*"))):
            raise InputError(self.sound or "--sound", "it must be a folder of sound files")
        pause = np.zeros(RATE, np.float32)
        chosen = islice(cycle(files), clips)
        return np.concatenate([part for file in chosen for part in (*read_sound(file), pause)])

    def transcript(self, count: int) -> Path:
        path = self.folder / f"rows{count}_transcript.txt"
        rows = (Row(each, written_time=str(each.time)) for each in self.utterances(count))
        write_transcript(Transcript(path.stem, tuple(rows)), path)
        return path


def pcm(samples: Samples) -> bytes:
    return np.asarray(32767 * samples.clip(-1, 1), "<i2").tobytes()


def write_wav(path: Path, samples: Samples) -> Path:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(samples))
    return path
