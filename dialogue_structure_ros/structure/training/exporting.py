"""Networks to ONNX, and their weights back again."""

import io
import warnings
from collections.abc import Mapping

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from dialogue_structure_ros.structure.history import feature_count
from dialogue_structure_ros.structure.training.network import Linker, Network, Reader
from dialogue_structure_ros.structure.window import COMPARISONS, WINDOW

_STORED = ".stored"


class _ReadRows(nn.Module):
    def __init__(self, reader: Reader) -> None:
        super().__init__()
        self.reader = reader

    def forward(self, cues: Tensor, latest: Tensor, state: Tensor) -> tuple[Tensor, ...]:
        queries, keys, state = self.reader(cues, latest, state)
        return queries.transpose(0, 1)[:, :, None], keys.transpose(0, 1), state


class _LinkOne(nn.Module):
    def __init__(self, linker: Linker) -> None:
        super().__init__()
        self.linker = linker

    def forward(self, query: Tensor, keys: Tensor, history: Tensor, comparisons: Tensor) -> Tensor:
        logits, barred = self.linker(query, keys, history, comparisons)
        recipe, relations = self.linker.recipe, int(logits.shape[-1]) - 2
        temperatures = [recipe.link_temperature, 1.0, *[recipe.relation_temperature] * relations]
        mean = logits.sum(0) / (recipe.members * torch.tensor(temperatures))
        link, run, relation = mean.split([1, 1, relations], -1)
        return torch.cat([(link + barred).softmax(0), run.sigmoid(), relation.softmax(-1)], -1)


def graphs(network: Network, mode: str, relations: int) -> dict[str, bytes]:
    recipe = network.reader.recipe
    read = {
        "cues": torch.ones(3, 5, dtype=torch.int64),
        "latest": torch.zeros(3, COMPARISONS),
        "state": torch.zeros(network.reader.state_shape(1)),
    }
    link = {
        "query": torch.zeros(recipe.members, 1, 2 * recipe.width),
        "keys": torch.zeros(recipe.members, WINDOW, recipe.width),
        "history": torch.zeros(WINDOW, feature_count(relations), dtype=torch.uint8),
        "comparisons": torch.zeros(WINDOW, COMPARISONS),
    }
    return {
        f"{mode}_reader": to_onnx(_ReadRows(network.reader), read, {"cues": [0, 1], "latest": [0]}),
        f"{mode}_linker": to_onnx(_LinkOne(network.linker), link, {}),
    }


def to_onnx(
    module: nn.Module, inputs: Mapping[str, Tensor], free_axes: dict[str, list[int]]
) -> bytes:
    """Weights keep their names, for fine-tuning, and are stored in half precision."""
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            module.cpu().eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes=free_axes,
            opset_version=17,
            do_constant_folding=False,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    for weight in model.graph.initializer:
        name = weight.name
        halved = numpy_helper.to_array(weight).astype(np.float16)
        weight.CopyFrom(numpy_helper.from_array(halved, name + _STORED))
        widen = helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT)
        model.graph.node.insert(0, widen)
    helper.strip_doc_string(model)
    serialised: bytes = model.SerializeToString()
    return serialised


def weights(*serialised_graphs: bytes) -> dict[str, Tensor]:
    return {
        weight.name.removesuffix(_STORED): torch.tensor(numpy_helper.to_array(weight)).float()
        for graph in serialised_graphs
        for weight in onnx.load_from_string(graph).graph.initializer
    }
