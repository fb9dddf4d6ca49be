"""Trains the network as its paper does, and finds out which of its estimates can be trusted."""

import copy
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import torch
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.situation import scoring
from dialogue_structure_ros.situation.encoders import MODALITIES
from dialogue_structure_ros.situation.scoring import Numbers
from dialogue_structure_ros.situation.segments import Segment, Split
from dialogue_structure_ros.situation.trained import Manifest
from dialogue_structure_ros.situation.training.network import Network, task_weights
from dialogue_structure_ros.situations import TASKS

_UNLABELLED = -100
_LEARNING_RATE, _BATCH = 0.0005, 32


@dataclass(frozen=True)
class Recipe:
    hidden_sizes: Sequence[int] = (16, 32, 64, 128)
    epochs: int = 100
    patience: int = 20
    seed: int = 0


def subsets(modalities: Collection[str]) -> list[tuple[str, ...]]:
    return [c for size in range(1, len(modalities) + 1) for c in combinations(modalities, size)]


class Trainer:
    """The labels and modalities are those of the training groups."""

    def __init__(self, split: Split, recipe: Recipe) -> None:
        self.split, self._recipe = split, recipe
        widths = {m: f.shape[1] for each in split.train for m, f in each.features.items()}
        self.widths = {name: widths[name] for name in MODALITIES if name in widths}
        found = {
            task: sorted({s.labels[task] for s in split.train if task in s.labels})
            for task in TASKS
        }
        self.labels = {task: labels for task, labels in found.items() if len(labels) > 1}
        if not self.labels:
            raise InputError("the data", "no task has two labels among the training groups")

    def gold(self, segments: Iterable[Segment], task: str) -> Numbers:
        """Negative where there is no label, or one that training never met."""
        number = {label: at for at, label in enumerate(self.labels[task])}
        return np.array([number.get(each.labels.get(task, ""), _UNLABELLED) for each in segments])

    def best(self, modalities: Sequence[str], tasks: Sequence[str]) -> Network:
        """The hidden size and the epoch are chosen by macro-F1 on the validation groups."""
        tried = (self._fit(modalities, tasks, hidden) for hidden in self._recipe.hidden_sizes)
        return max(tried, key=lambda result: result[0])[1]

    def scores(
        self, network: Network, segments: Sequence[Segment], using: Collection[str] = MODALITIES
    ) -> dict[str, tuple[Numbers, Numbers]]:
        """For each task, the gold labels and the network's scores where there is a label."""
        with torch.no_grad():
            starts = range(0, len(segments), 256)
            parts = [_forward(network, segments[at : at + 256], using) for at in starts]
        results = {}
        for task, rows in zip(network.tasks, zip(*parts, strict=True), strict=False):
            if (is_labelled := (gold := self.gold(segments, task)) >= 0).any():
                results[task] = gold[is_labelled], torch.cat(rows).numpy()[is_labelled]
        return results

    def manifest(self, network: Network, encoders: Mapping[str, str]) -> Manifest:
        """Temperatures are fitted on the validation groups, and trust is earned on the test's."""
        temperatures: dict[str, dict[str, float]] = {}
        for using in subsets(network.widths):
            fitting, testing = (
                self.scores(network, [s for s in part if set(using) <= set(s.features)], using)
                for part in (self.split.validation, self.split.test)
            )
            for task in (task for task in fitting if task in testing):
                temperature, (gold, scores) = (
                    scoring.fitted_temperature(*fitting[task]),
                    testing[task],
                )
                if scoring.deserves_trust(gold, scores / temperature):
                    temperatures.setdefault("+".join(using), {})[task] = temperature
        labels = {task: self.labels[task] for task in network.tasks}
        return Manifest(
            {m: encoders[m] for m in network.widths}, network.widths, labels, temperatures
        )

    def _fit(
        self, modalities: Sequence[str], tasks: Sequence[str], hidden: int
    ) -> tuple[float, Network]:
        torch.manual_seed(self._recipe.seed)
        classes, train = {task: len(self.labels[task]) for task in tasks}, self.split.train
        network = Network({name: self.widths[name] for name in modalities}, classes, hidden)
        optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE)
        gold = [torch.from_numpy(self.gold(train, task)) for task in tasks]
        class_weights = [1 / torch.bincount(each[each >= 0]).float() for each in gold]
        history: list[list[float]] = []
        best, best_epoch, kept = (-1.0, 0.0), 0, network
        for epoch in range(self._recipe.epochs):
            weights, totals = (
                torch.tensor(task_weights(history, len(tasks))),
                torch.zeros(len(tasks)),
            )
            for batch in torch.randperm(len(train)).split(_BATCH):
                outputs = _forward(network, [train[at] for at in batch.tolist()], modalities)
                losses = torch.stack(
                    [
                        cross_entropy(output, wanted[batch], weight)
                        if (wanted[batch] >= 0).any()
                        else 0 * output.sum()
                        for output, wanted, weight in zip(outputs, gold, class_weights, strict=True)
                    ]
                )
                optimiser.zero_grad()
                (weights @ losses).backward()
                optimiser.step()
                totals += losses.detach()
            history.append(totals.tolist())
            scored = self.scores(network, self.split.validation).values()
            f1 = sum(scoring.macro(wanted, got.argmax(axis=1)).f1 for wanted, got in scored)
            if (f1, epoch) >= best:  # of equals, the later has learnt more
                best, best_epoch, kept = (
                    (f1, epoch),
                    epoch if f1 > best[0] else best_epoch,
                    copy.deepcopy(network),
                )
            if epoch - best_epoch >= self._recipe.patience:
                break
        return best[0], kept


def _forward(
    network: Network, segments: Sequence[Segment], using: Collection[str]
) -> list[torch.Tensor]:
    sequences, lengths = [], []
    for name, width in network.widths.items():
        rows = [
            torch.from_numpy(each.features[name])
            if name in using and name in each.features
            else torch.zeros(1, width)
            for each in segments
        ]
        sequences.append(pad_sequence(rows, batch_first=True))
        lengths.append(torch.tensor([len(row) for row in rows]))
    outputs: list[torch.Tensor] = network(*sequences, lengths=lengths)
    return outputs
