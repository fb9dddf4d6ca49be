"""A Whisper checkpoint as two ONNX graphs, with 8-bit weights. It needs no torch.

The usual exports take exactly 30 s of sound. This encoder takes any length, and most orders last
three seconds.
"""

from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from dialogue_structure_ros.speech.whisper import cache_names

Weights = Callable[[str], NDArray[np.float32]]
_CONTRIB = "com.microsoft"
_BLOCK = 128


class _Graph:
    def __init__(self, weights: Weights, config: Mapping[str, Any], side: str) -> None:
        self.weight, self._side = weights, side
        self.heads: int = config[f"{side}_attention_heads"]
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self._names = (f"v{number}" for number in count())

    def constant(self, array: Any) -> str:
        self._constants.append(numpy_helper.from_array(np.asarray(array), next(self._names)))
        return str(self._constants[-1].name)

    def add(self, kind: str, *inputs: str, outputs: tuple[str, ...] = (), **options: Any) -> str:
        outputs = tuple(name or next(self._names) for name in outputs or ("",))
        self._nodes.append(helper.make_node(kind, inputs, outputs, **options))
        return outputs[0]

    def product(self, x: str, matrix: NDArray[np.float32], bias: str = "", name: str = "") -> str:
        """x times the transpose of `matrix`. Each side gets the kernel that is quicker for it."""
        rows, columns = matrix.shape
        if self._side == "encoder":
            # Seven bits, or the sums overflow on processors without VNNI.
            scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / 63
            quantised = np.rint(matrix.T / scales).astype(np.int8)
            inputs = [x, self.constant(quantised), self.constant(scales), "", bias]
            return self.add("DynamicQuantizeMatMul", *inputs, outputs=(name,), domain=_CONTRIB)
        blocks = matrix.reshape(rows, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2), 1e-12) / 127
        quantised = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        inputs = [x, self.constant(quantised), self.constant(scales), "", "", bias]
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK}
        return self.add(
            "MatMulNBits", *inputs, outputs=(name,), domain=_CONTRIB, accuracy_level=4, **shape
        )

    def linear(self, x: str, name: str) -> str:
        bias = "" if name.endswith("k_proj") else self.constant(self.weight(f"{name}.bias"))
        return self.product(x, self.weight(f"{name}.weight"), bias)

    def parameters(self, name: str) -> list[str]:
        return [self.constant(self.weight(f"{name}.{part}")) for part in ("weight", "bias")]

    def normalised(self, x: str, name: str) -> str:
        return self.add("LayerNormalization", x, *self.parameters(name))

    def gelu(self, x: str) -> str:
        return self.add("Gelu", x, domain=_CONTRIB)

    def attend(self, x: str, name: str, *inputs: str, **options: Any) -> str:
        mixed = self.add(
            "MultiHeadAttention", *inputs, domain=_CONTRIB, num_heads=self.heads, **options
        )
        return self.add("Add", x, self.linear(mixed, f"{name}.out_proj"))

    def self_attention(self, x: str, layer: str, *past: str, **options: Any) -> str:
        normal = self.normalised(x, f"{layer}.self_attn_layer_norm")
        qkv = [self.linear(normal, f"{layer}.self_attn.{part}_proj") for part in "qkv"]
        return self.attend(x, f"{layer}.self_attn", *qkv, *past, **options)

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.linear(self.normalised(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.add("Add", x, self.linear(self.gelu(wide), f"{layer}.fc2"))

    def serialised(self, integers: list[str], floats: list[str], outputs: list[str]) -> bytes:
        def declared(names: list[str], kind: int = TensorProto.FLOAT) -> list[Any]:
            return [helper.make_tensor_value_info(name, kind, None) for name in names]

        inputs = declared(integers, TensorProto.INT64) + declared(floats)
        graph = helper.make_graph(
            self._nodes, "whisper", inputs, declared(outputs), self._constants
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())


def encoder(weights: Weights, config: Mapping[str, Any]) -> bytes:
    """From `mel` [1, bands, frames] to each decoder layer's keys and values for the sound."""
    graph = _Graph(weights, config, "encoder")
    x = "mel"
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        x = graph.gelu(graph.add("Conv", x, *graph.parameters(name), pads=[1, 1], strides=[stride]))
    table = graph.constant(weights("encoder.embed_positions.weight"))
    x = graph.add(
        "Add", graph.add("Transpose", x, perm=[0, 2, 1]), graph.add("Gather", table, "at")
    )
    for layer in (f"encoder.layers.{number}" for number in range(config["encoder_layers"])):
        x = graph.feed_forward(graph.self_attention(x, layer), layer)
    x = graph.normalised(x, "encoder.layer_norm")
    heads = config["decoder_attention_heads"]
    by_head = graph.constant([1, -1, heads, config["d_model"] // heads])
    outputs = cache_names("sound", config["decoder_layers"])
    for at, output in enumerate(outputs):
        projected = graph.linear(x, f"decoder.layers.{at // 2}.encoder_attn.{'kv'[at % 2]}_proj")
        split = graph.add("Reshape", projected, by_head)
        graph.add("Transpose", split, perm=[0, 2, 1, 3], outputs=(output,))
    return graph.serialised(["at"], ["mel"], outputs)


def decoder(weights: Weights, config: Mapping[str, Any]) -> bytes:
    """Takes `tokens` [1, n] at the positions `at`, and gives the `logits` of the `rows` of them."""
    graph, layers = _Graph(weights, config, "decoder"), config["decoder_layers"]
    sound, past, present = (cache_names(kind, layers) for kind in ("sound", "past", "present"))
    embeddings = weights("decoder.embed_tokens.weight")
    words = graph.add("Gather", graph.constant(embeddings.astype(np.float16)), "tokens")
    places = graph.add("Gather", graph.constant(weights("decoder.embed_positions.weight")), "at")
    x = graph.add("Add", graph.add("Cast", words, to=TensorProto.FLOAT), places)
    for number in range(layers):
        layer, own = f"decoder.layers.{number}", slice(2 * number, 2 * number + 2)
        x = graph.self_attention(
            x, layer, "", "", "", *past[own], outputs=("", *present[own]), unidirectional=1
        )
        normal = graph.normalised(x, f"{layer}.encoder_attn_layer_norm")
        query = graph.linear(normal, f"{layer}.encoder_attn.q_proj")
        x = graph.feed_forward(graph.attend(x, f"{layer}.encoder_attn", query, *sound[own]), layer)
    chosen = graph.normalised(graph.add("Gather", x, "rows", axis=1), "decoder.layer_norm")
    graph.product(chosen, embeddings, name="logits")
    return graph.serialised(["tokens", "at", "rows"], sound + past, ["logits", *present])
