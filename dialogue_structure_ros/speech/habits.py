"""Which words commanders put after which, as a nudge for Whisper's close calls.

All numbers count as one word, so no amount is favoured over another.
"""

import json
import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from pathlib import Path

from text_to_num import alpha2digit

HABITS = Path(__file__).with_name("habits.json")
EDGE, NUMBER = ".", "#"
_LEAST_COUNT = 2


@cache
def spelling(piece: str) -> str:
    """The same for pieces of text that say the same: "Three", " three" and " 3"."""
    word = piece.strip().lower()
    return alpha2digit(word, "en", 0.0) if any(map(str.isalnum, word)) else EDGE


def kind(piece: str) -> str:
    return NUMBER if spelling(piece).isdecimal() else spelling(piece)


def learn(sentences: Iterable[list[str]]) -> dict[str, float]:
    """Each sentence is given as its tokens' pieces of text."""
    counts = Counter(
        f"{first} {second}"
        for pieces in sentences
        for first, second in pairwise([EDGE, *map(kind, pieces), EDGE])
        if (first, second) != (EDGE, EDGE)
    )
    return {pair: round(math.log(n), 1) for pair, n in sorted(counts.items()) if n >= _LEAST_COUNT}


def load() -> dict[str, float]:
    weights: dict[str, float] = json.loads(HABITS.read_text("utf-8"))
    return weights
