"""How an utterance compares with each of the last few, in words and in time."""

from collections import deque
from collections.abc import Sequence
from math import nan
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.structure.wording import Wording

WINDOW = 16
"""How many rows back an antecedent may lie. In SCOUT, 99.9% of them do."""

COMPARISONS = 8

_PACK = Struct("=12x5f").pack
_NO_OVERLAP = _PACK(0, 0, 0, 0, 0)
_BACKWARDS = np.arange(WINDOW)[::-1]

Floats = NDArray[np.float32]


class Window:
    """Holds the last WINDOW utterances, newest first."""

    def __init__(self) -> None:
        self._rows: deque[Wording] = deque(maxlen=WINDOW)
        self._times = [nan] * WINDOW

    def extend(self, said: Sequence[Wording], times: Sequence[float | None]) -> Floats:
        """Compare each with the rows before it. Shape (rows, WINDOW, COMPARISONS)."""
        overlaps = []
        for each in said:
            overlaps += [_overlap(each, earlier) for earlier in self._rows]
            overlaps += [_NO_OVERLAP] * (WINDOW - len(self._rows))
            self._rows.appendleft(each)
        comparisons = np.frombuffer(bytearray().join(overlaps), np.float32).reshape(
            -1, WINDOW, COMPARISONS
        )
        known = self._times + [nan if time is None else time for time in times]
        self._times, clock = known[-WINDOW:], np.array(known)
        signed = clock[WINDOW:, None] - clock[np.arange(len(said))[:, None] + _BACKWARDS]
        gaps = np.abs(signed)
        comparisons[..., 0] = gaps >= 0
        comparisons[..., 1] = np.copysign(np.log1p(np.minimum(gaps, 300.0)), signed) / 2
        comparisons[..., 2] = 1 / (1 + gaps)
        comparisons[np.isnan(comparisons)] = 0
        return comparisons


def _overlap(said: Wording, earlier: Wording) -> bytes:
    """One row's comparisons as packed floats, with room left for the three timings."""
    words, numbers = said.words, said.numbers
    shared, same_number = (words & earlier.words).bit_count(), bool(numbers & earlier.numbers)
    is_same = words == earlier.words and numbers == earlier.numbers
    if not (shared or is_same or (numbers and earlier.numbers)):
        return _NO_OVERLAP
    return _PACK(
        shared / (words.bit_count() or 1),
        shared / (earlier.words.bit_count() or 1),
        is_same,
        same_number,
        bool(numbers and earlier.numbers) and not same_number,
    )
