"""Train the parser, from nothing or from an earlier model."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, replace

import torch
from torch import Tensor
from torch.nn import functional

from dialogue_structure_ros.dialogue.relations import fine
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.history import feature_count
from dialogue_structure_ros.structure.model_file import Manifest, ModelFile
from dialogue_structure_ros.structure.training import exporting
from dialogue_structure_ros.structure.training.examples import BATCH_ROWS, Batch, Example, batches
from dialogue_structure_ros.structure.training.network import Network, Recipe
from dialogue_structure_ros.structure.window import COMPARISONS, WINDOW
from dialogue_structure_ros.structure.wording import wording

ARCHITECTURE = "linker"
MODES = ("online", "offline")
_MIN_CUE_COUNT = 3
_MIN_STEPS_PER_EPOCH = 4

Track = Callable[[Sequence[int], str], Iterable[int]]
"""Wraps a loop, as a progress bar does."""


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fine_tuning_recipe(base: ModelFile) -> Recipe:
    """The base's shape, learning gently so that it keeps what it knows."""
    if base.manifest.architecture != ARCHITECTURE:
        raise InputError(base.source, "a --published model cannot be fine-tuned")
    return replace(
        Recipe(**base.manifest.settings), epochs=20, learning_rate=0.003, weight_decay=0.0
    )


def train(
    transcripts: Sequence[Transcript],
    recipe: Recipe,
    track: Track,
    base: ModelFile | None = None,
    modes: Sequence[str] = MODES,
) -> ModelFile:
    """A `base` keeps its streams, labels and words, and gains those of the transcripts."""
    manifest = _manifest(transcripts, recipe, base.manifest if base else None)
    vocabulary, relations = numbered(manifest.vocabulary), numbered(manifest.relations)
    examples = [Example.of(transcript, vocabulary, relations) for transcript in transcripts]
    graphs: dict[str, bytes] = {}
    for mode in modes:
        torch.manual_seed(recipe.seed)
        network = Network(recipe, len(vocabulary), len(relations) + 1, offline=mode == "offline")
        if base:
            _start_from(network, base, mode, len(relations) + 1)
        torch.set_flush_denormal(True)  # weight decay makes numbers that a CPU is very slow on
        try:
            _fit(network, examples, recipe, track, mode)
        finally:
            torch.set_flush_denormal(False)
        graphs |= exporting.graphs(network, mode, len(relations) + 1)
    return ModelFile(manifest, graphs)


def _manifest(transcripts: Sequence[Transcript], recipe: Recipe, base: Manifest | None) -> Manifest:
    base = base or Manifest(ARCHITECTURE, [], [], [], {}, [])
    said = [utterance for transcript in transcripts for utterance in transcript.utterances]
    cues = Counter(cue for each in said for cue in wording(each.stream, each.text).cues)
    relations = {fine(label.relation) for each in transcripts for label in each.structures}

    def extended(old: list[str], new: Iterable[str | None]) -> list[str]:
        return list(dict.fromkeys([*old, *sorted(filter(None, set(new)))]))

    return Manifest(
        ARCHITECTURE,
        streams=extended(base.streams, (each.stream for each in said)),
        relations=extended(base.relations, relations),
        training_files=extended(base.training_files, (each.name for each in transcripts)),
        settings=asdict(recipe),
        vocabulary=extended(base.vocabulary, (c for c, n in cues.items() if n >= _MIN_CUE_COUNT)),
    )


@torch.no_grad()
def _start_from(network: Network, base: ModelFile, mode: str, relations: int) -> None:
    """New words and labels come after the old, so old weights fill the start of each axis."""
    stored = exporting.weights(base.graphs[f"{mode}_reader"], base.graphs[f"{mode}_linker"])
    for name, parameter in network.named_parameters():
        if name == "linker.pair.weight":  # except here, where each block of relations grows
            old, flags = len(base.manifest.relations) + 1, feature_count(0)
            blocks = [flags + block * relations + at for block in range(4) for at in range(old)]
            parameter[:, [*range(flags), *blocks, *range(-COMPARISONS, 0)]] = stored[name]
        else:
            parameter[tuple(map(slice, stored[name].shape))] = stored[name]


def _fit(
    network: Network, examples: list[Example], recipe: Recipe, track: Track, mode: str
) -> None:
    where = device()
    network.to(where).train()
    rows = sum(len(example.targets) for example in examples)
    steps = recipe.epochs * max(rows // BATCH_ROWS, _MIN_STEPS_PER_EPOCH)
    optimiser = torch.optim.AdamW(
        network.parameters(),
        recipe.learning_rate,
        (0.9, 0.98),
        weight_decay=recipe.weight_decay,
        fused=True,
    )
    warm_up = max(1, steps // 10)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, (steps - step) / max(1, steps - warm_up))
    )
    for _, batch in zip(
        track(range(steps), mode), batches(examples, random.Random(recipe.seed)), strict=False
    ):
        optimiser.zero_grad()
        _loss(network, Batch(*(part.to(where) for part in batch))).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), recipe.members**0.5)
        optimiser.step()
        schedule.step()


def _loss(network: Network, batch: Batch) -> Tensor:
    """Summed over members, each of which learns as if alone."""
    dialogues, where = batch.cues.shape[1], batch.cues.device
    state = torch.zeros(network.reader.state_shape(dialogues), device=where)
    queries, keys, _ = network.reader(batch.cues.flatten(0, 1), batch.latest.flatten(0, 1), state)
    keys = functional.pad(keys, (0, 0, WINDOW * dialogues, 0))  # zeros before the first row
    earlier = batch.rows[:, None] + (WINDOW - 1 - torch.arange(WINDOW, device=where)) * dialogues
    keys = keys.index_select(1, earlier.flatten()).unflatten(1, earlier.shape)
    queries = queries.index_select(1, batch.rows)[:, :, None]
    logits, barred = network.linker(queries, keys, batch.history, batch.comparisons)
    option, relation, spans_run, reachable = batch.targets.T[:, None].expand(-1, len(logits), -1)
    chosen = logits.gather(2, option[..., None, None].expand(-1, -1, 1, logits.shape[-1]))[:, :, 0]
    losses = (
        functional.cross_entropy((logits[..., 0] + barred[..., 0]).mT, option, reduction="none")
        + functional.cross_entropy(chosen[..., 2:].mT, relation, reduction="none")
        + 0.5
        * functional.binary_cross_entropy_with_logits(
            chosen[..., 1], spans_run.float(), reduction="none"
        )
    )
    return torch.mean(losses * reachable, 1).sum()
