"""The published experiment: six folds by commander, in each of the eight settings."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context

import torch

from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.structure.evaluation import Evaluation, Parsed, folds
from dialogue_structure_ros.structure.parser import Parser
from dialogue_structure_ros.structure.scoring import ROW_TASKS, Tally, tally
from dialogue_structure_ros.structure.training.network import Recipe
from dialogue_structure_ros.structure.training.published_trainer import Setting, train_published
from dialogue_structure_ros.structure.training.trainer import Track, train

FOLDS = 6
FIGURES = ("tu_f1", "tu_acc", "ant_f1", "tree_acc", "rel_f1", "tree_rel_acc")
PUBLISHED_MAJORITY = {"tu_f1": 63.80, "ant_f1": 31.76, "rel_f1": 13.21}


@dataclass(frozen=True)
class System:
    name: str
    design: Setting | Recipe
    published: tuple[float, ...] = ()


def _published(offline: bool, multi_task: bool, floors: bool, *figures: float) -> System:
    name = f"{'Offline' if offline else 'Online'}, {'multi' if multi_task else 'single'}-task"
    return System(name + ", no floor" * (not floors), Setting(offline, multi_task, floors), figures)


SYSTEMS = (
    _published(False, False, True, 95.44, 81.19, 92.34, 68.12, 92.53, 63.80),
    _published(False, False, False, 94.43, 77.41, 90.43, 65.59, 91.31, 60.30),
    _published(False, True, True, 95.99, 84.25, 92.33, 70.09, 93.80, 66.81),
    _published(False, True, False, 94.62, 78.18, 90.82, 66.86, 91.58, 63.33),
    _published(True, False, True, 95.33, 81.46, 92.40, 68.83, 92.91, 64.62),
    _published(True, False, False, 94.57, 77.96, 91.81, 67.57, 91.79, 62.38),
    _published(True, True, True, 96.06, 84.52, 93.21, 71.35, 93.90, 69.09),
    _published(True, True, False, 94.93, 78.73, 92.08, 69.21, 92.16, 68.67),
    System("This package's parser, online", Recipe()),
)


def majority(transcripts: Sequence[Transcript]) -> dict[str, float]:
    """The F1 of always answering each task's commonest class."""
    perfect = Tally.total(tally(each, each.structures) for each in transcripts)
    pairs: Counter[tuple[str, object, object]] = Counter()
    for task in ROW_TASKS:
        scores = perfect.by_label(task)
        pairs.update({(task, label, next(iter(scores))): s.support for label, s in scores.items()})
    figures = Tally(Counter(pairs), perfect.counts).figures()
    return {name: figures[name] for name in PUBLISHED_MAJORITY}


def splits(
    trainable: Sequence[Transcript], scored_only: Sequence[Transcript]
) -> list[tuple[list[Transcript], list[Transcript]]]:
    """Every dialogue is scored once, on its on-task rows. `scored_only` are never trained on."""
    everything = [each.on_task() for each in (*trainable, *scored_only)]
    return [
        (
            [each for each in everything[: len(trainable)] if each.commander not in commanders],
            [each for each in everything if each.commander in commanders],
        )
        for commanders in folds(everything, FOLDS)
    ]


def cross_validate(
    trainable: Sequence[Transcript],
    scored_only: Sequence[Transcript],
    epochs: int | None,
    jobs: int,
    track: Track,
) -> Iterator[tuple[System, Evaluation]]:
    parts = splits(trainable, scored_only)
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        designs = [replace(s.design, epochs=epochs) if epochs else s.design for s in SYSTEMS]
        runs = [[pool.submit(_run_fold, design, *split) for split in parts] for design in designs]
        try:
            for system, its_runs in zip(SYSTEMS, runs, strict=True):
                results = [its_runs[fold].result() for fold in track(range(FOLDS), system.name)]
                yield system, Evaluation.of(parsed for result in results for parsed in result)
        finally:
            pool.shutdown(cancel_futures=True)


def _run_fold(
    design: Setting | Recipe, training: list[Transcript], scored: list[Transcript]
) -> list[Parsed]:
    torch.set_num_threads(1)
    if isinstance(design, Setting):
        model, offline = train_published(training, design, lambda steps, _: steps), design.offline
    else:
        model, offline = train(training, design, lambda steps, _: steps, modes=["online"]), False
    parser = Parser(model)
    return [(each, parser.parse(each.utterances, offline)) for each in scored]
