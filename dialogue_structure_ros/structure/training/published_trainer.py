"""Train the published model, in any of its eight settings."""

import copy
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from dialogue_structure_ros.dialogue.relations import family
from dialogue_structure_ros.dialogue.transcript import Transcript
from dialogue_structure_ros.structure import published
from dialogue_structure_ros.structure.encoding import numbered
from dialogue_structure_ros.structure.evaluation import folds
from dialogue_structure_ros.structure.model_file import Manifest, ModelFile
from dialogue_structure_ros.structure.scoring import classes
from dialogue_structure_ros.structure.training.exporting import to_onnx
from dialogue_structure_ros.structure.training.published_network import PublishedNetwork
from dialogue_structure_ros.structure.training.trainer import Track, device

_TASKS = (0, 1, 2)  # boundary, antecedent, relation
_PATIENCE = 6
_OUT_OF_REACH = -100  # cross_entropy ignores it

_Example = tuple[Tensor, Tensor]


@dataclass(frozen=True)
class Setting:
    offline: bool = False
    multi_task: bool = True
    floors: bool = True
    epochs: int = 40
    seed: int = 0


class _Heads(nn.Module):
    """Each task's probabilities, from the one network or from that task's own."""

    def __init__(self, networks: Sequence[PublishedNetwork]) -> None:
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, words: Tensor) -> tuple[Tensor, ...]:
        outputs = [network(words) for network in self.networks]
        return tuple(outputs[task % len(outputs)][task].softmax(-1) for task in _TASKS)


def train_published(transcripts: Sequence[Transcript], setting: Setting, track: Track) -> ModelFile:
    """As published, it learns from on-task rows. One commander in six decides when to stop."""
    transcripts = [transcript.on_task() for transcript in transcripts]
    said = [utterance for transcript in transcripts for utterance in transcript.utterances]
    counts = Counter(symbol for each in said for symbol in published.symbols(each, setting.floors))
    families = {family(label.relation) for each in transcripts for label in each.structures}
    manifest = Manifest(
        published.ARCHITECTURE,
        streams=sorted({each.stream for each in said} - {""}),
        relations=sorted(filter(None, families)),
        training_files=[transcript.name for transcript in transcripts],
        settings=asdict(setting),
        vocabulary=[published.UNKNOWN, *sorted(word for word, n in counts.items() if n > 1)],
    )
    held_out = folds(transcripts, 6)[0]
    validation = [_example(t, manifest) for t in transcripts if t.commander in held_out]
    training = [_example(t, manifest) for t in transcripts if t.commander not in held_out]
    networks = []
    for tasks in [_TASKS] if setting.multi_task else [(task,) for task in _TASKS]:
        torch.manual_seed(setting.seed)
        network = PublishedNetwork(
            len(manifest.vocabulary), len(manifest.relations) + 1, setting.offline
        )
        networks.append(_fit(network, tasks, training or validation, validation, setting, track))
    graph = to_onnx(
        _Heads(networks), {"words": torch.ones(3, 4, dtype=torch.int64)}, {"words": [0, 1]}
    )
    return ModelFile(manifest, {"dialogue": graph})


def _example(gold: Transcript, manifest: Manifest) -> _Example:
    said, relations = gold.utterances, numbered(manifest.relations)
    words = published.word_numbers(said, numbered(manifest.vocabulary), manifest.settings["floors"])
    targets = [
        (
            published.BOUNDARIES.index(row.tu),
            _OUT_OF_REACH if (row.ant or 0) > published.LOOK_BACK else row.ant or 0,
            relations.get(row.rel or "", 0),
        )
        for row in classes([each.id for each in said], gold.structures)
    ]
    return torch.from_numpy(words).to(device()), torch.tensor(targets).T.to(device())


def _fit(
    network: PublishedNetwork,
    tasks: Sequence[int],
    training: list[_Example],
    validation: list[_Example],
    setting: Setting,
    track: Track,
) -> PublishedNetwork:
    network.to(device())
    optimiser = torch.optim.Adam(network.parameters(), 0.003, fused=True)
    chance = random.Random(setting.seed)
    best, most_right, best_epoch = network, -1, 0
    for epoch in track(range(setting.epochs), "published"):
        network.train()
        for words, targets in chance.sample(training, len(training)):
            logits = network(words)
            optimiser.zero_grad()
            torch.stack(
                [functional.cross_entropy(logits[t], targets[t]) for t in tasks]
            ).sum().backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
        network.eval()
        with torch.no_grad():
            outputs = [(network(words), targets) for words, targets in validation]
        right = sum(
            int((got[t].argmax(-1) == gold[t]).sum()) for got, gold in outputs for t in tasks
        )
        if right > most_right:
            best, most_right, best_epoch = copy.deepcopy(network), right, epoch
        elif epoch - best_epoch >= _PATIENCE:
            break
    return best
