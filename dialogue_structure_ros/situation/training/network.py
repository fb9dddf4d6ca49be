"""Chiba and Higashinaka, "Dialogue Situation Recognition for Everyday Conversation Using
Multimodal Information", Interspeech 2021."""

import io
import math
import warnings
from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

DWA_TEMPERATURE = 2.0


class Network(nn.Module):
    """A GRU for each modality. Their last outputs, side by side, feed a layer for each task."""

    def __init__(self, widths: Mapping[str, int], classes: Mapping[str, int], hidden: int) -> None:
        super().__init__()
        self.widths, self.tasks = dict(widths), list(classes)
        self.readers = nn.ModuleList(nn.GRU(w, hidden, batch_first=True) for w in widths.values())
        self.heads = nn.ModuleList(nn.Linear(len(widths) * hidden, n) for n in classes.values())

    def forward(self, *sequences: Tensor, lengths: Sequence[Tensor] = ()) -> list[Tensor]:
        """Each sequence is (batch, steps, width), padded at its end if `lengths` are given."""
        summaries = []
        for at, (reader, sequence) in enumerate(zip(self.readers, sequences, strict=True)):
            outputs = reader(sequence)[0]
            rows = torch.arange(sequence.shape[0])
            summaries.append(outputs[rows, lengths[at] - 1] if lengths else outputs[:, -1])
        return [head(torch.cat(summaries, dim=1)) for head in self.heads]

    def as_onnx(self) -> bytes:
        examples = tuple(torch.zeros(1, 2, width) for width in self.widths.values())
        return exported(self, examples, {name: {1: name} for name in self.widths})


def exported(
    module: nn.Module, examples: tuple[Tensor, ...], axes: Mapping[str, Mapping[int, str]]
) -> bytes:
    """`axes` names each input, and says which of its axes may vary."""
    graph = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.eval(),
            examples,
            graph,  # type: ignore[arg-type]
            input_names=list(axes),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return graph.getvalue()


def task_weights(losses: Sequence[Sequence[float]], tasks: int) -> list[float]:
    """Dynamic Weight Average, from each earlier epoch's losses. The weights add up to `tasks`."""
    if len(losses) < 2:
        return [1.0] * tasks
    ratios = [now / max(before, 1e-12) for before, now in zip(*losses[-2:], strict=True)]
    odds = [math.exp((ratio - max(ratios)) / DWA_TEMPERATURE) for ratio in ratios]
    return [tasks * each / sum(odds) for each in odds]
