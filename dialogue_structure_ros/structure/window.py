"""How an utterance compares with each of the last few, in words and in time."""

from collections import deque
from collections.abc import Sequence
from math import log1p
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.structure.wording import Wording

WINDOW = 16
"""How many rows back an antecedent may lie. In SCOUT, 99.9% of them do."""

COMPARISONS = 8

# For one live row, packing floats by hand is faster than numpy.
_PACK_TIMING, _PACK_OVERLAP = Struct("=3f").pack, Struct("=5f").pack
_NO_TIMING, _NO_OVERLAP = _PACK_TIMING(0, 0, 0), _PACK_OVERLAP(0, 0, 0, 0, 0)
_LONGEST_GAP = 300.0

Floats = NDArray[np.float32]


class Window:
    """Holds the last WINDOW utterances, newest first."""

    def __init__(self) -> None:
        self._rows: deque[tuple[Wording, float | None]] = deque(maxlen=WINDOW)

    def extend(self, said: Sequence[Wording], times: Sequence[float | None]) -> Floats:
        """Compare each with the rows before it. Shape (rows, WINDOW, COMPARISONS)."""
        packed: list[bytes] = []
        for each, time in zip(said, times, strict=True):
            for earlier, then in self._rows:
                packed += _timing(time, then), _overlap(each, earlier)
            packed += [_NO_TIMING, _NO_OVERLAP] * (WINDOW - len(self._rows))
            self._rows.appendleft((each, time))
        return np.frombuffer(bytearray().join(packed), np.float32).reshape(-1, WINDOW, COMPARISONS)


def _timing(time: float | None, then: float | None) -> bytes:
    if time is None or then is None or not (gap := abs(time - then)) >= 0:  # which NaN is not
        return _NO_TIMING
    logged = log1p(gap if gap < _LONGEST_GAP else _LONGEST_GAP) / 2
    return _PACK_TIMING(1, logged if time >= then else -logged, 1 / (1 + gap))


def _overlap(said: Wording, earlier: Wording) -> bytes:
    words, numbers = said.words, said.numbers
    shared, same_number = (words & earlier.words).bit_count(), bool(numbers & earlier.numbers)
    is_same = words == earlier.words and numbers == earlier.numbers
    if not (shared or is_same or (numbers and earlier.numbers)):
        return _NO_OVERLAP
    return _PACK_OVERLAP(
        shared / (words.bit_count() or 1),
        shared / (earlier.words.bit_count() or 1),
        is_same,
        same_number,
        bool(numbers and earlier.numbers) and not same_number,
    )
