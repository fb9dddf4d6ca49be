"""Finds where utterances begin and end in a stream of sound, and has them recognised."""

import re
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from dialogue_structure_ros.dialogue.utterance import MAX_UTTERANCE_CHARACTERS
from dialogue_structure_ros.manager.language.understanding import understand
from dialogue_structure_ros.speech.spectrum import RATE, Samples
from dialogue_structure_ros.speech.voice import FRAME, VoiceDetector


def _frames(seconds: float) -> int:
    return round(seconds * RATE / FRAME)


_ONSET, _STILL_VOICE = 0.3, 0.2
_LEAD_IN = _frames(0.3)
_DRAFT_AFTER = _frames(0.2)
_END_AFTER, _UNFINISHED_END_AFTER = _frames(0.6), _frames(2.0)
_LONG_PIECE, _LONGEST_PIECE, _CUT_WITHIN = _frames(10), _frames(26), _frames(6)
# What follows such a word could change the order: "forty ... five", "ninety degrees ... left".
_LEADS_ON = re.compile(
    r"(?:\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty"
    r"|hundred|point|half|a|an|the|and|then|but|or|to|towards?|into|through|of|on|at|by|about|for"
    r"|another|every|your|until|if|when|not|don't|uh|um|robot|move|go|proceed|drive|turn|rotate"
    r"|face|take|send|forward|ahead|back|backwards?|up)"
    r"|\b(?:turn|rotate) (?:to (?:the|your) )?(?:left|right)"
    r"|\b(?:turn|rotate)(?: about| by)? \w+ degrees"
    r"|\.\.\.)\W*$",
    re.IGNORECASE,
)
# Whisper writes a number with a pause in it as two: "40 5", "100 and 20".
_HALVES = [
    re.compile(rf"(?<![\d.]){halves}\b(?![.,]\d)")
    for halves in (r"([2-9]0) ([1-9])", r"([1-3]00) (?:and )?([1-9]\d?)")
]


@dataclass(frozen=True)
class Heard:
    """`seconds` is the sound from its first word to the latest that the listener was given."""

    text: str
    confidence: float
    seconds: float = 0.0


class Listener:
    """It goes by the sound's own clock. Recognition starts at the first short pause, so that the
    words are ready by the time that the pause has proved to be the end.
    """

    def __init__(self, recognise: Callable[[Samples], Heard], detector: VoiceDetector) -> None:
        self._recognise, self._detector = recognise, detector
        self._lead_in: deque[Samples] = deque(maxlen=_LEAD_IN)
        self._piece: list[tuple[Samples, float]] = []
        self._parts: list[Heard] = []
        self._draft: Heard | None = None
        self._began: int | None = None
        self._count = self._given = self._quiet = 0
        self._has_gap = False

    def hear(self, samples: Samples, pressed: bool = False) -> list[Heard]:
        """While push-to-talk is `pressed`, only a stop ends the utterance."""
        frames, chances = self._detector.frames(samples)
        self._given += len(frames)
        heard = []
        for at, (frame, chance) in enumerate(zip(frames, chances, strict=True)):
            self._add(frame, chance)
            # With the sound in hand, a pause that is about to end needs no draft.
            goes_on = max(chances[at : at + _END_AFTER - _DRAFT_AFTER]) > _ONSET
            if self._began is not None and self._has_ended(pressed, goes_on):
                heard += self._finish()
        return heard

    def end(self) -> list[Heard]:
        """The button is let go, or the sound has ceased."""
        return self._finish() if self._began is not None else []

    def distrust(self) -> None:
        """Some sound was lost, so this utterance, or else the next, may lack a word."""
        self._has_gap = True

    @property
    def is_in_mid_word(self) -> bool:
        return self._began is not None and self._quiet == 0

    def _add(self, frame: Samples, chance: float) -> None:
        self._count += 1
        is_under_way = bool(self._piece) and self._quiet < _DRAFT_AFTER
        if chance > (_STILL_VOICE if is_under_way else _ONSET):
            self._began = self._began or self._count
            self._piece += [(each, 0.0) for each in self._lead_in]
            self._lead_in.clear()
            self._quiet, self._draft = 0, None
        else:
            self._quiet += 1
        if self._quiet == 0 or is_under_way:
            self._piece.append((frame, chance))
        else:
            self._lead_in.append(frame)
        if len(self._piece) >= _LONGEST_PIECE:  # Whisper takes 30 s at most
            chances = [chance for _, chance in self._piece[-_CUT_WITHIN:-1]]
            self._keep(len(self._piece) - _CUT_WITHIN + int(np.argmin(chances)))

    def _has_ended(self, pressed: bool, goes_on: bool) -> bool:
        if self._quiet >= _DRAFT_AFTER and self._piece and self._draft is None:
            if len(self._piece) > _LONG_PIECE:
                self._keep(len(self._piece))
            elif not goes_on or self._quiet >= _END_AFTER:
                self._draft = self._words(self._piece)
        if self._piece and self._draft is None:
            return len(self._text()) > MAX_UTTERANCE_CHARACTERS
        text = self._text()
        if understand(text).stop:
            return True
        patience = _UNFINISHED_END_AFTER if _LEADS_ON.search(text) else _END_AFTER
        return not pressed and self._quiet >= patience

    def _words(self, piece: list[tuple[Samples, float]]) -> Heard:
        return self._recognise(np.concatenate([frame for frame, _ in piece]))

    def _keep(self, count: int) -> None:
        self._parts.append(self._words(self._piece[:count]))
        self._piece = self._piece[count:]

    def _text(self) -> str:
        return _joined([*self._parts, self._draft or Heard("", 1.0)])

    def _finish(self) -> list[Heard]:
        if self._piece:
            self._parts.append(self._draft or self._words(self._piece))
        text = _joined(self._parts)
        confidence = min((each.confidence for each in self._parts if each.text), default=0.0)
        seconds = (self._given - (self._began or 0)) * FRAME / RATE
        heard = Heard(text, 0.0 if self._has_gap else confidence, seconds)
        self._has_gap = len(text) > MAX_UTTERANCE_CHARACTERS  # what follows is only its tail
        self._piece, self._parts, self._draft, self._began = [], [], None, None
        return [heard] if text else []


def _joined(parts: Iterable[Heard]) -> str:
    text = " ".join(each.text for each in parts if each.text)
    for halves in _HALVES:
        text = halves.sub(lambda found: str(int(found[1]) + int(found[2])), text)
    return text
