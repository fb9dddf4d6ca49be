"""The shipped estimate of Style: a linear model on the latest words, which needs no download."""

import re
import zlib
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.situations import Estimate
from dialogue_structure_ros.softmax import softmax

WEIGHTS = Path(__file__).with_name("talk.npz")
BUCKETS = 2**16
MOST_UTTERANCES, MOST_WORDS, LEAST_WORDS = 12, 150, 12
MEMORY = 120.0
LEAST_CONFIDENCE = 0.8

# How a corpus writes things down would give it away, and live text has none of that.
_MARKS = re.compile(
    r"<[^>]*>|\{[^}]*\}|\[[^\]]*\]|\(\([^)]*\)\)|\([\d.]*\)|\u2022[\d_]*\u2022|&=\S+"
)
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_FILLER = re.compile(r"u+[hm]+|e+r+m*|[aeo]+h+|m+h*m+|h+m+|huh|mhm|xxx|[b-hj-z]")
_NUMBER = re.compile(
    r"\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
)
_SPELLINGS = {
    **dict.fromkeys(("ok", "kay"), "okay"),
    **dict.fromkeys(("yeah", "yep", "yup", "aye", "ya"), "yes"),
    **dict.fromkeys(("cos", "cause", "cuz"), "because"),
    **{"gonna": "going to", "wanna": "want to", "gotta": "got to", "alright": "all right"},
    **{"dunno": "don't know", "kinda": "kind of", "colour": "color", "ft": "feet"},
}


def plain_words(text: str) -> list[str]:
    found = _WORD.findall(_MARKS.sub(" ", text.lower().replace("\u2019", "'")))
    words = (part for word in found for part in _SPELLINGS.get(word, word).split())
    return ["#" if _NUMBER.fullmatch(w) else w for w in words if not _FILLER.fullmatch(w)]


def latest(utterances: Iterable[list[str]]) -> list[list[str]]:
    """As many of the last ones as the model reads."""
    kept, room = [], MOST_WORDS
    for words in [words for words in utterances if words][: -MOST_UTTERANCES - 1 : -1]:
        if room > 0:
            kept.append(words[-room:])
        room -= len(words)
    return kept[::-1]


def buckets(utterances: Iterable[list[str]]) -> list[int]:
    """Which words and pairs of words occur."""
    terms = {term for words in utterances for term in (*words, *map(" ".join, pairwise(words)))}
    return sorted({zlib.crc32(term.encode()) % BUCKETS for term in terms})


class Talk:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        with np.load(weights) as stored:
            self.labels: list[str] = stored["labels"].tolist()
            self._weights, self._bias = stored["weights"].astype(np.float32), stored["bias"]

    def chances(self, utterances: list[list[str]]) -> NDArray[np.float32]:
        present = buckets(utterances)
        scores = self._weights[present].sum(axis=0) / np.sqrt(len(present) or 1) + self._bias
        return softmax(scores)

    def style(self, utterances: Iterable[list[str]]) -> Estimate:
        window = latest(utterances)
        if sum(map(len, window)) < LEAST_WORDS:
            return Estimate()
        chances = self.chances(window)
        best = int(chances.argmax())
        is_sure = chances[best] >= LEAST_CONFIDENCE
        return Estimate(self.labels[best], float(chances[best])) if is_sure else Estimate()
