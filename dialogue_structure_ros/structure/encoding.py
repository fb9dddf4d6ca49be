"""Utterances as the network's input arrays, the same in training and in use."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.dialogue.utterance import Utterance
from dialogue_structure_ros.structure.window import Floats, Window
from dialogue_structure_ros.structure.wording import wording

MAX_CUES = 64


class Encoded(NamedTuple):
    cues: NDArray[np.int64]  # (rows, most cues), padded with 0
    comparisons: Floats  # (rows, WINDOW, COMPARISONS)


def numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, 1)}


def padded(rows: Sequence[Sequence[int]]) -> NDArray[np.int64]:
    width = max(1, *map(len, rows))
    return np.array([[*row, *[0] * (width - len(row))] for row in rows], np.int64)


def encode(utterances: Sequence[Utterance], vocabulary: dict[str, int], window: Window) -> Encoded:
    said = [wording(utterance.stream, utterance.text) for utterance in utterances]
    cues = [list(filter(None, map(vocabulary.get, each.cues)))[:MAX_CUES] for each in said]
    return Encoded(padded(cues), window.extend(said, [each.time for each in utterances]))
