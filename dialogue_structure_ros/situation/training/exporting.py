"""Turn a pretrained model into an encoder for onnxruntime, once."""

import hashlib
import json
import logging
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
import transformers
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn
from torch.nn.functional import gelu, normalize

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.model_folder import checkpoint_file, staged_folder
from dialogue_structure_ros.situation.training.network import exported
from dialogue_structure_ros.yaml_files import read_mapping

_SCENES = Path(__file__).parents[1] / "scenes.yaml"
_Parts = tuple[nn.Module, Tensor, dict[str, Any]]
"""The module, an input for it, and what the manifest must say of how to prepare inputs."""


class _Using(nn.Module):
    def __init__(self, model: nn.Module, run: Callable[[Tensor], Tensor]) -> None:
        super().__init__()
        self.model, self._run = model, run

    def forward(self, given: Tensor) -> Tensor:
        return self._run(given)


def vggish() -> nn.Module:
    """With the layer names of the torchvggish port's weights file."""
    layers: list[nn.Module] = []
    before = 1
    for block in ((64,), (128,), (256, 256), (512, 512)):
        for channels in block:
            layers += [nn.Conv2d(before, channels, 3, padding=1), nn.ReLU()]
            before = channels
        layers.append(nn.MaxPool2d(2))
    sizes = ((512 * 6 * 4, 4096), (4096, 4096), (4096, 128))
    dense = [part for size in sizes for part in (nn.Linear(*size), nn.ReLU())]
    return nn.ModuleDict({"features": nn.Sequential(*layers), "embeddings": nn.Sequential(*dense)})


def _load(name: str) -> Any:
    return transformers.AutoModel.from_pretrained(name, attn_implementation="eager").float().eval()


def _text(name: str, folder: Path) -> _Parts:
    """The first token's vector: BERT's CLS."""
    model, tokenizer = _load(name), transformers.AutoTokenizer.from_pretrained(name)
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise ValueError("its tokenizer cannot be saved as a tokenizer.json")
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    module = _Using(model, lambda ids: model(input_ids=ids).last_hidden_state[:, 0])
    return module, torch.tensor([tokenizer("a few words").input_ids]), {}


def _audio(name: str, _: Path) -> _Parts:
    if Path(name).is_file():
        net: Any = vggish()
        net.load_state_dict(torch.load(name, "cpu", weights_only=True))
        module = _Using(
            net, lambda x: net.embeddings(net.features(x).permute(0, 2, 3, 1).flatten(1))
        )
        return module, torch.zeros(1, 1, 96, 64), {}
    whisper = _load(name).encoder

    def one_second(mel: Tensor) -> Tensor:  # the model's own forward insists on 30 s
        x = gelu(whisper.conv2(gelu(whisper.conv1(mel)))).transpose(1, 2)
        x = x + whisper.embed_positions.weight[:50]
        for layer in whisper.layers:
            x = layer(x, None)
        return torch.mean(whisper.layer_norm(x), dim=1)

    bands = whisper.config.num_mel_bins
    return _Using(whisper, one_second), torch.zeros(1, bands, 100), {"bands": bands}


def _picture_input(name: str, module: nn.Module) -> _Parts:
    settings = json.loads(checkpoint_file(name, "preprocessor_config.json").read_text("utf-8"))
    size = settings.get("crop_size") or settings["size"]
    side = max(size.values()) if isinstance(size, dict) else size
    details = {"side": side, "mean": settings["image_mean"], "std": settings["image_std"]}
    return module, torch.zeros(1, 3, side, side), details


def _video(name: str, _: Path) -> _Parts:
    model = _load(name)
    return _picture_input(name, _Using(model, lambda x: model(x).pooler_output.flatten(1)))


def _scene(name: str, _: Path) -> _Parts:
    """The prompts are encoded now, so that the text half of the model need not be kept."""
    model, tokenizer = _load(name), transformers.AutoTokenizer.from_pretrained(name)
    prompts = {}
    for task, labels in read_mapping(_SCENES).items():
        pairs = [(label, what) for label, scenes in labels.items() for what in scenes.split(", ")]
        texts = [f"a photo of {what}." for _, what in pairs]
        ids = tokenizer(texts, padding="max_length", max_length=64, return_tensors="pt").input_ids
        vectors = normalize(model.text_model(ids).pooler_output)
        prompts[task] = {"labels": [label for label, _ in pairs], "vectors": vectors.tolist()}
    vision = model.vision_model
    module, example, details = _picture_input(
        name, _Using(vision, lambda x: vision(x).pooler_output)
    )
    calibration = {"scale": model.logit_scale.exp().item(), "bias": model.logit_bias.item()}
    return module, example, details | calibration | {"prompts": prompts}


_KINDS = {"text": _text, "audio": _audio, "video": _video, "scene": _scene}


def export_encoder(name: str, kind: str) -> Path:
    """`name` is a hub name or a folder, or for audio a VGGish weights file."""

    def build(folder: Path) -> dict[str, Any]:
        try:
            with torch.no_grad():
                module, example, details = _KINDS[kind](name, folder)
            graph = exported(module, (example,), {"input": {1: "tokens"} if kind == "text" else {}})
        except (
            OSError,
            ValueError,
            TypeError,
            KeyError,
            AttributeError,
            RuntimeError,
            pickle.UnpicklingError,
        ) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(
                name, f"this cannot be used as the {kind} encoder ({cause})"
            ) from error
        (path := folder / "encoder.onnx").write_bytes(graph)
        if kind == "scene":
            logging.disable(logging.WARNING)  # its advice to optimise the graph first
            options = {"per_channel": True, "reduce_range": True, "weight_type": QuantType.QInt8}
            quantize_dynamic(path, path, ["MatMul"], **options)
            logging.disable(logging.NOTSET)
        return details | {"sha256": hashlib.sha256(graph).hexdigest()}

    transformers.logging.set_verbosity_error()
    return staged_folder(name, kind, build)
