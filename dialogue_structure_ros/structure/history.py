"""The decisions made so far, as features of each row that the next one could link to."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from dialogue_structure_ros.structure.window import WINDOW

# An utterance takes one of these options, or an option below WINDOW: a link that many rows back,
# less one.
NEW_UNIT = WINDOW
LATEST_UNIT = WINDOW + 1  # it answers something that the transcript lacks, such as the map
OFF_TASK = WINDOW + 2
OPTIONS = WINDOW + 3

(
    ON_TASK,
    _IS_ROOT,
    _SPANS_RUN,
    _IN_LATEST_UNIT,
    _IN_NEWEST_UNIT,
    _LAST_OF_UNIT,
    _LAST_OF_STREAM_IN_UNIT,
    _LATEST_ANTECEDENT,
    _FLAGS,
) = range(9)


def feature_count(relations: int) -> int:
    return _FLAGS + 4 * relations


class History:
    """Row 0 of `features` is the newest utterance. Memory and time per step are constant.

    After the flags come four blocks with a column per relation: the row's own, those of the rows
    that link to it, those in its unit so far, and its unit's latest.
    """

    def __init__(self, relations: int) -> None:
        self._own, self._children, self._unit_has, self._unit_latest = (
            _FLAGS + block * relations for block in range(4)
        )
        self.features: NDArray[np.uint8] = np.zeros((WINDOW, feature_count(relations)), np.uint8)
        self.units: deque[int | None] = deque(maxlen=WINDOW)
        self._streams: deque[str] = deque(maxlen=WINDOW)
        self.latest_unit: int | None = None

    def add(
        self, stream: str, unit: int | None, option: int, relation: int, spans_run: bool
    ) -> None:
        features = self.features
        features[1:] = features[:-1]
        features[0] = 0
        self.units.appendleft(unit)
        self._streams.appendleft(stream)
        if unit is None:
            return
        if unit != self.latest_unit:
            features[:, _IN_LATEST_UNIT] = 0
            self.latest_unit = unit
        features[:, _LATEST_ANTECEDENT] = 0
        if option == NEW_UNIT:
            features[:, _IN_NEWEST_UNIT] = 0
            features[0, _IN_NEWEST_UNIT] = 1
        elif option + 1 < WINDOW:
            features[option + 1, _LATEST_ANTECEDENT] = 1
            features[option + 1, self._children + relation] = 1
        members = [row for row, other in enumerate(self.units) if other == unit]
        new = features[0]
        if len(members) > 1:
            previous = features[members[1]]
            new[self._unit_has : self._unit_latest] = previous[self._unit_has : self._unit_latest]
            new[_IN_NEWEST_UNIT] = previous[_IN_NEWEST_UNIT]
            previous[_LAST_OF_UNIT] = 0
        new[self._own + relation] = new[self._unit_has + relation] = 1
        new[self._unit_latest + relation] = 1
        new[ON_TASK] = new[_IN_LATEST_UNIT] = new[_LAST_OF_UNIT] = new[_LAST_OF_STREAM_IN_UNIT] = 1
        new[_IS_ROOT], new[_SPANS_RUN] = option >= WINDOW, spans_run
        for row in members[1:]:
            features[row, self._unit_has :] = new[self._unit_has :]
            features[row, _IN_LATEST_UNIT] = 1
            if self._streams[row] == stream:
                features[row, _LAST_OF_STREAM_IN_UNIT] = 0
