"""Figures over many trials, and the difference between two groups of them."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from dialogue_structure_ros.recording.evaluation import Result
from dialogue_structure_ros.structure.scoring import Tally

_RESAMPLES = 500
_VERDICTS = ("accepted", "edited", "rejected", "overtaken")
_STRUCTURE_FIGURES = ("tu_f1", "ant_f1", "rel_f1", "fine_rel_f1", "tree_acc", "tree_rel_acc")


@dataclass(frozen=True)
class _Sum:
    """Some trials, added up. Resampling these is far quicker than resampling each trial."""

    figures: list[dict[str, float]]
    tally: Tally
    counts: Counter[str]

    @classmethod
    def of(cls, parts: Sequence["Result | _Sum"]) -> "_Sum":
        figures, counts = [], Counter[str]()
        for part in parts:
            figures += part.figures if isinstance(part, _Sum) else [part.figures]
            counts.update(part.counts)
        return cls(figures, Tally.total(part.tally for part in parts), counts)

    def summary(self) -> dict[str, float]:
        names = dict.fromkeys(name for each in self.figures for name in each)
        summary = {n: fmean(each[n] for each in self.figures if n in each) for n in names}
        if self.tally.counts["rows"]:
            scores = self.tally.figures()
            summary |= {name: scores[name] for name in _STRUCTURE_FIGURES}
        counts = self.counts
        proposals = sum(counts[verdict] for verdict in _VERDICTS)
        for name, part, whole in (
            ("links_changed_pct", "changed", counts["reparsed"]),
            ("same_relay_pct", "same", counts["compared"]),
            ("other_motion_pct", "other_motion", counts["compared"]),
            *((f"{verdict}_pct", verdict, proposals) for verdict in _VERDICTS),
        ):
            if whole:
                summary[name] = 100 * counts[part] / whole
        return summary


def summary(results: Sequence[Result]) -> dict[str, float]:
    """A study's measures are means over the trials. Scores and shares pool all their rows."""
    return _Sum.of(results).summary()


def grouped(results: Iterable[Result], by: Sequence[str]) -> dict[str, list[Result]]:
    """Groups are named by those of the fields `by` that differ."""
    results = list(results)
    differing = [field for field in by if len({getattr(each, field) for each in results}) > 1]
    groups = defaultdict(list)
    for each in results:
        name = ", ".join(getattr(each, field) or f"no {field}" for field in differing)
        groups[name or "all"].append(each)
    return dict(groups)


@dataclass(frozen=True)
class Difference:
    value: float
    interval: tuple[float, float] | None


def differences(first: Sequence[Result], second: Sequence[Result]) -> dict[str, Difference]:
    """The second less the first, with 95% bootstrap intervals.

    Participants are resampled whole, and one who is in both groups goes into both. With fewer
    than five in a group, an interval would mislead, so there is none.
    """
    a, b = _by_participant(first), _by_participant(second)
    strata = [sorted(names) for names in (a.keys() & b, a.keys() - b, b.keys() - a) if names]

    def difference(names: Sequence[str]) -> dict[str, float]:
        x, y = (_Sum.of([side[n] for n in names if n in side]).summary() for side in (a, b))
        return {name: y[name] - x[name] for name in x if name in y}

    chance, samples = random.Random(0), defaultdict(list)
    for _ in range(_RESAMPLES if min(len(a), len(b)) >= 5 else 0):
        drawn = [name for names in strata for name in chance.choices(names, k=len(names))]
        for name, value in difference(drawn).items():
            samples[name].append(value)
    return {
        name: Difference(value, _interval(samples[name]) if samples[name] else None)
        for name, value in difference([name for names in strata for name in names]).items()
    }


def _interval(samples: Sequence[float]) -> tuple[float, float]:
    low, high = np.percentile(samples, (2.5, 97.5)).tolist()
    return low, high


def _by_participant(results: Iterable[Result]) -> dict[str, _Sum]:
    trials = defaultdict(list)
    for each in results:
        trials[each.participant or each.trial].append(each)
    return {name: _Sum.of(own) for name, own in trials.items()}
