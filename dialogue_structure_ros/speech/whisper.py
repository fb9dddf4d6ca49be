"""Whisper on onnxruntime: the words in one stretch of sound, and how sure they are."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.manager.language.understanding import understand
from dialogue_structure_ros.model_folder import ModelFolder
from dialogue_structure_ros.settings import DOUBTFUL_SPEECH_BELOW
from dialogue_structure_ros.softmax import softmax
from dialogue_structure_ros.speech import habits
from dialogue_structure_ros.speech.certainty import certainty
from dialogue_structure_ros.speech.listener import Heard
from dialogue_structure_ros.speech.spectrum import HOP, RATE, Samples, log_mel

# Bare words. With whole orders here, Whisper hears orders in plain noise.
_VOCABULARY = (
    " robot move forward turn left right degrees face north east feet foot doorway hallway take"
    " picture photo send image stop"
)
_FRAMES_A_SECOND = RATE // HOP
_WHOLE_WINDOW = 30 * _FRAMES_A_SECOND
# Whisper learnt on 30 s. With less than about eight, it starts to say things twice.
_LEAST_WINDOW, _LEAST_SILENCE = 9 * _FRAMES_A_SECOND, 3 * _FRAMES_A_SECOND
_REPEAT = re.compile(r"\b(\w+(?: \w+){0,30}) \1\b")
_STAMMER = re.compile(r"\b([a-z]+)(?: \1\b)+")
_NO_SPEECH, _PERHAPS_NO_SPEECH, _WILD_GUESS = 0.6, 0.3, 0.1
_RIVALS = 12
_NUDGE = 0.5


def cache_names(kind: str, layers: int) -> list[str]:
    """The graphs' names for each layer's keys and values."""
    return [f"{kind}_{part}{layer}" for layer in range(layers) for part in "kv"]


def _needs_checking(heard: Heard) -> bool:
    """Whether a short window may have doubled its words. A stammer or "stop, stop" is no sign."""
    words = " ".join(re.findall(r"\w+", heard.text.lower()))
    if not heard.confidence:
        return bool(words)
    if heard.confidence >= DOUBTFUL_SPEECH_BELOW:
        words = _STAMMER.sub(r"\1", words)
    if not _REPEAT.search(words):
        return False
    meaning = understand(heard.text)
    return bool(meaning.clauses) or not meaning.stop


class Whisper:
    def __init__(self, folder: ModelFolder, threads: int) -> None:
        manifest = folder.manifest
        self._encoder, self._decoder = (folder.session(n, threads) for n in ("encoder", "decoder"))
        try:
            self._tokenizer = tokenizer = Tokenizer.from_file(str(folder.path / "tokenizer.json"))
        except Exception as error:  # tokenizers raises nothing narrower
            raise InputError(folder.path, f"its tokenizer is damaged ({error})") from error
        special: Callable[[str], Any] = tokenizer.token_to_id
        self._bands = manifest["bands"]
        task = ["<|en|>", "<|transcribe|>"] * manifest["is_multilingual"] + ["<|notimestamps|>"]
        words = tokenizer.encode(_VOCABULARY, add_special_tokens=False).ids
        start = [special("<|startoftranscript|>"), *map(special, task)]
        self._prompt, self._start_row = [special("<|startofprev|>"), *words, *start], -len(start)
        self._end = special("<|endoftext|>")
        self._no_speech = special("<|nospeech|>") or special("<|nocaptions|>")
        self._banned = [token for token in manifest["suppressed"] if token < self._end]
        self._sound, self._past = (cache_names(k, manifest["layers"]) for k in ("sound", "past"))
        self._habits = habits.load()

    def recognise(self, samples: Samples) -> Heard:
        """Up to 30 s. Words that come twice are checked with longer windows."""
        least = max(len(samples) // HOP + _LEAST_SILENCE, _LEAST_WINDOW)
        windows = (least, least + _LEAST_SILENCE, _WHOLE_WINDOW)
        for frames in sorted({min(each - each % 2, _WHOLE_WINDOW) for each in windows}):
            heard = self._decode(samples, frames)
            if not _needs_checking(heard):
                break
        return heard

    def _decode(self, samples: Samples, frames: int) -> Heard:
        mel = log_mel(samples, frames, self._bands)[None]
        sound = self._encoder.run(None, {"mel": mel, "at": np.arange(frames // 2)})
        feed: dict[str, Any] = dict(zip(self._sound, sound, strict=True))
        past = [sound[0][:, :, :0]] * len(sound)
        tokens, rows, said = self._prompt, [self._start_row, -1], list[int]()
        position, confidence, no_speech, previous = 0, 1.0, 0.0, habits.EDGE
        for _ in range(12 + 8 * len(samples) // RATE):
            feed |= dict(zip(self._past, past, strict=True), tokens=np.array([tokens]))
            feed |= {"at": position + np.arange(len(tokens)), "rows": np.array(rows)}
            logits, *past = self._decoder.run(None, feed)
            no_speech = no_speech if position else softmax(logits[0, 0])[self._no_speech]
            token, certainty = self._choose(logits[0, -1, : self._end + 1], previous)
            confidence = min(confidence, certainty)
            if no_speech > (_PERHAPS_NO_SPEECH if confidence < _WILD_GUESS else _NO_SPEECH):
                return Heard("", 0.0)
            if token == self._end:
                break
            position, tokens, rows = position + len(tokens), [token], [-1]
            said.append(token)
            previous = previous if self._piece(token) == "," else habits.kind(self._piece(token))
        else:
            confidence = 0.0  # it is going round in circles
        text = self._tokenizer.decode(said).strip()
        return Heard(text if any(map(str.isalnum, text)) else "", confidence)

    def _piece(self, token: int) -> str:
        return str(self._tokenizer.decode([token]))

    def _choose(self, logits: Samples, previous: str) -> tuple[int, float]:
        """The next token, and the chance that it or another spelling of it is right.

        The chance is Whisper's own, so a word that only habit favours is a doubtful one.
        """
        logits[self._banned] = -np.inf
        chances = softmax(logits)
        rivals = np.argpartition(logits, -_RIVALS)[-_RIVALS:].tolist()
        pieces = {token: self._piece(token) for token in rivals}
        nudges = {
            t: self._habits.get(f"{previous} {habits.kind(p)}", 0.0) for t, p in pieces.items()
        }
        token = max(rivals, key=lambda each: logits[each] + _NUDGE * nudges[each])
        return token, certainty(pieces[token], [(pieces[t], float(chances[t])) for t in rivals])
