"""Labelled transcripts as training batches."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.nn.utils.rnn import pad_sequence

from dialogue_structure_ros.dialogue.relations import fine
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.structure.conditions import unmarked, untimed, with_instant_manager
from dialogue_structure_ros.structure.encoding import MAX_CUES, encode
from dialogue_structure_ros.structure.history import LATEST_UNIT, NEW_UNIT, OFF_TASK, History
from dialogue_structure_ros.structure.window import WINDOW, Window

BATCH_ROWS = 512
_STRETCH = 64
_LOOK_AHEAD = 8


@dataclass(frozen=True)
class Example:
    versions: list[tuple[Tensor, Tensor]]  # cues and comparisons, under each condition
    history: Tensor
    targets: Tensor  # per row: option, relation, `*`, and whether the gold link is within reach

    @classmethod
    def of(
        cls, gold: Transcript, vocabulary: dict[str, int], relations: dict[str, int]
    ) -> "Example":
        spoken = unmarked(gold)
        versions = []
        for version in (gold, spoken, untimed(spoken), with_instant_manager(spoken)):
            cues, comparisons = map(
                torch.from_numpy, encode(version.utterances, vocabulary, Window())
            )
            versions.append((pad(cues, (0, MAX_CUES - cues.shape[1])), comparisons))
        return cls(versions[:1] * 2 + versions, *_decisions(gold, relations))


def _decisions(gold: Transcript, relations: dict[str, int]) -> tuple[Tensor, Tensor]:
    history = History(len(relations) + 1)
    positions: dict[str | None, int] = {}
    opened: set[int] = set()
    features, targets = [], []
    for at, (utterance, label) in enumerate(zip(gold.utterances, gold.structures, strict=True)):
        parent, reachable = positions.get(label.antecedent), True
        if label.unit is None:
            option = OFF_TASK
        elif parent is not None and at - parent <= WINDOW:
            option = at - parent - 1
        else:
            option = LATEST_UNIT if label.unit in opened else NEW_UNIT
            reachable = parent is None and (option == NEW_UNIT or label.unit == history.latest_unit)
        relation = relations.get(fine(label.relation) or "", 0)
        features.append(history.features.copy())
        targets.append((option, relation, label.spans_run, reachable))
        history.add(utterance.stream, label.unit, option, relation, label.spans_run)
        if label.unit is not None:
            positions[utterance.id] = at
            opened.add(label.unit)
    return torch.from_numpy(np.stack(features)), torch.tensor(targets)


class Batch(NamedTuple):
    """`cues` and `latest` are (T, B, any). `rows` says which of those T * B are to be decided."""

    cues: Tensor
    latest: Tensor
    rows: Tensor
    history: Tensor
    comparisons: Tensor
    targets: Tensor


class _Stretch(NamedTuple):
    example: Example
    version: tuple[Tensor, Tensor]
    decided: slice

    @property
    def read(self) -> slice:
        return slice(max(0, self.decided.start - WINDOW), self.decided.stop + _LOOK_AHEAD)


def batches(examples: Sequence[Example], chance: random.Random) -> Iterator[Batch]:
    """Without end. Each pass cuts the dialogues in new places and draws new conditions."""
    gathered: list[_Stretch] = []
    while True:
        stretches = [
            _Stretch(example, chance.choice(example.versions), slice(max(0, start), stop))
            for example in examples
            for start in range(-chance.randrange(_STRETCH), len(example.targets), _STRETCH)
            for stop in [min(start + _STRETCH, len(example.targets))]
        ]
        chance.shuffle(stretches)
        for stretch in stretches:
            gathered.append(stretch)
            if sum(each.decided.stop - each.decided.start for each in gathered) >= BATCH_ROWS:
                yield _batch(gathered)
                gathered = []


def _batch(stretches: list[_Stretch]) -> Batch:
    rows = [
        (torch.arange(each.decided.start, each.decided.stop) - each.read.start) * len(stretches)
        + at
        for at, each in enumerate(stretches)
    ]
    return Batch(
        cues=pad_sequence([each.version[0][each.read] for each in stretches]),
        latest=pad_sequence([each.version[1][each.read, 0] for each in stretches]),
        rows=torch.cat(rows),
        history=torch.cat([each.example.history[each.decided] for each in stretches]),
        comparisons=torch.cat([each.version[1][each.decided] for each in stretches]),
        targets=torch.cat([each.example.targets[each.decided] for each in stretches]),
    )
