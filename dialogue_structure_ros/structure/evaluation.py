"""Scores over many dialogues, with how far they can be trusted."""

import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.structure.scoring import Tally, scored_rows, tally

Parsed = tuple[Transcript, Sequence[Structure]]
"""A gold transcript, with what was predicted for it."""

_RESAMPLES = 1000
_CONFIDENCE_BINS = 10


@dataclass(frozen=True)
class Evaluation:
    total: Tally
    by_commander: list[Tally]

    @classmethod
    def of(cls, parsed: Iterable[Parsed]) -> "Evaluation":
        tallies = defaultdict(list)
        for gold, predicted in parsed:
            tallies[gold.commander].append(tally(gold, predicted))
        by_commander = [Tally.total(each) for each in tallies.values()]
        return cls(Tally.total(by_commander), by_commander)

    def intervals(self) -> dict[str, tuple[float, float]]:
        """95% intervals. Commanders are resampled whole, since one's trials are alike."""
        chance, groups = random.Random(0), self.by_commander
        samples = [
            Tally.total(chance.choices(groups, k=len(groups))).figures() for _ in range(_RESAMPLES)
        ]
        bounds = np.percentile([list(sample.values()) for sample in samples], (2.5, 97.5), axis=0)
        return {
            name: (low, high) for name, low, high in zip(samples[0], *bounds.tolist(), strict=True)
        }


def calibration_errors(parsed: Iterable[Parsed]) -> dict[str, float]:
    """Expected calibration error in points: the mean gap between confidence and accuracy."""
    outcomes = defaultdict(list)
    for gold, predicted in parsed:
        for at, wanted, got in scored_rows(gold, predicted):
            found = predicted[at]
            outcomes["tu"].append((found.unit_confidence, wanted.tu == got.tu))
            outcomes["ant"].append((found.antecedent_confidence, wanted.ant == got.ant))
            outcomes["fine_rel"].append(
                (found.relation_confidence, wanted.fine_rel == got.fine_rel)
            )
    errors = {}
    for task, pairs in outcomes.items():
        confidence, right = np.array(pairs).T
        bins = np.minimum(confidence * _CONFIDENCE_BINS, _CONFIDENCE_BINS - 1).astype(int)
        errors[task] = float(100 * np.abs(np.bincount(bins, confidence - right)).sum() / len(pairs))
    return errors


def aligned(gold: Transcript, predicted: Transcript) -> list[Structure]:
    """Raises ValueError if a gold row has no prediction."""
    by_id = {
        u.id: found for u, found in zip(predicted.utterances, predicted.structures, strict=True)
    }
    if missing := [said.id for said in gold.utterances if said.id not in by_id]:
        raise ValueError(f"no prediction for id {', '.join(missing[:5])}")
    return [by_id[said.id] for said in gold.utterances]


def folds(transcripts: Sequence[Transcript], count: int) -> list[set[str]]:
    """The commanders in each fold."""
    commanders = sorted({transcript.commander for transcript in transcripts})
    return [set(commanders[start::count]) for start in range(count)]
