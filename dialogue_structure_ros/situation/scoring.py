"""Scores, calibration and tests for the situation's labels, which are given as numbers."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from scipy.stats import binomtest

Numbers = NDArray[Any]
_CLEAR_MARGIN, _WORST_CALIBRATION = 0.15, 0.12


class Macro(NamedTuple):
    precision: float
    recall: float
    f1: float


def macro(gold: Numbers, predicted: Numbers) -> Macro:
    """Over the labels that `gold` has."""
    rows = []
    for label in np.unique(gold):
        hits, guesses = ((gold == label) & (predicted == label)).sum(), (predicted == label).sum()
        support = (gold == label).sum()
        rows.append((hits / (guesses or 1), hits / support, 2 * hits / (support + guesses)))
    return Macro(*np.mean(rows, axis=0).tolist())


def chance(gold: Numbers) -> Macro:
    """What guessing each label as often as it occurs would score: the best that guessing can."""
    return Macro(*[1 / len(np.unique(gold))] * 3)


def mcnemar(gold: Numbers, first: Numbers, second: Numbers) -> float:
    """The exact two-sided p."""
    only_first, only_second = (
        int(((a == gold) & (b != gold)).sum()) for a, b in ((first, second), (second, first))
    )
    disagreements = only_first + only_second
    return float(binomtest(only_first, disagreements).pvalue) if disagreements else 1.0


def fitted_temperature(gold: Numbers, scores: Numbers) -> float:
    def loss(temperature: float) -> float:
        return -float(log_softmax(scores / temperature, axis=1)[np.arange(len(gold)), gold].mean())

    return float(minimize_scalar(loss, bounds=(0.1, 20), method="bounded").x)


def calibration_error(gold: Numbers, scores: Numbers) -> float:
    confidence, right = softmax(scores, axis=1).max(axis=1), scores.argmax(axis=1) == gold
    bins = np.minimum(confidence * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, confidence - right)).sum() / len(gold))


def deserves_trust(gold: Numbers, scores: Numbers) -> bool:
    """Calibrated, and better than chance by a clear margin that is unlikely to be luck."""
    if len(np.unique(gold)) < 2:
        return False
    predicted, shuffler = scores.argmax(axis=1), np.random.default_rng(0)
    f1 = macro(gold, predicted).f1
    luck = np.percentile([macro(gold, shuffler.permutation(predicted)).f1 for _ in range(200)], 99)
    is_clear = f1 >= chance(gold).f1 + _CLEAR_MARGIN and f1 > luck
    return bool(is_clear and calibration_error(gold, scores) <= _WORST_CALIBRATION)


def affinity(labelled: Iterable[Mapping[str, str]]) -> tuple[list[tuple[str, str]], Numbers]:
    """P(X, Y) / (P(X) + P(Y) - P(X, Y)) for every two labels."""
    rows = [set(labels.items()) for labels in labelled]
    names = sorted(set().union(*rows))
    has = np.array([[name in row for name in names] for row in rows], float)
    both = has.T @ has
    return names, both / (np.diag(both)[:, None] + np.diag(both) - both)
