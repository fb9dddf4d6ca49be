"""How an utterance compares with each of the last few, in words and in time."""

from collections import deque
from math import copysign, log1p

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.structure.wording import Wording

WINDOW = 16
"""How many rows back an antecedent may lie. In SCOUT, 99.9% of them do."""

COMPARISONS = 8
TIMINGS = 3

Floats = NDArray[np.float32]


def _timing(now: float | None, then: float | None) -> tuple[float, float, float]:
    if now is None or then is None:
        return 0.0, 0.0, 0.0
    gap = abs(now - then)
    return 1.0, copysign(log1p(min(gap, 300.0)), now - then) / 2, 1 / (1 + gap)


class Window:
    """Holds the last WINDOW utterances, newest first."""

    def __init__(self) -> None:
        self._rows: deque[tuple[int, int, int, float | None]] = deque(maxlen=WINDOW)

    def add(self, said: Wording, time: float | None) -> Floats:
        """Add an utterance, and compare it with those before. Shape (WINDOW, COMPARISONS).

        The first TIMINGS columns describe the gap in time.
        """
        words, numbers, count = said.words, said.numbers, said.words.bit_count() or 1
        values: list[float] = []
        for their_words, their_numbers, their_count, their_time in self._rows:
            shared = (words & their_words).bit_count()
            same_number = bool(numbers & their_numbers)
            values += _timing(time, their_time)
            values += (
                shared / count,
                shared / their_count,
                words == their_words and numbers == their_numbers,
                same_number,
                bool(numbers and their_numbers) and not same_number,
            )
        values += [0.0] * (WINDOW * COMPARISONS - len(values))
        self._rows.appendleft((words, numbers, count, time))
        return np.array(values, np.float32).reshape(WINDOW, COMPARISONS)
