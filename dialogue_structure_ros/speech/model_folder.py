"""Where a speech model is kept once it has been fetched, and what its folder holds."""

import hashlib
import json
import os
import shlex
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

import onnxruntime

from dialogue_structure_ros.errors import InputError, read_text
from dialogue_structure_ros.settings import DEFAULT_SPEECH_MODEL

FORMAT_VERSION: Final = 1
MANIFEST: Final = "speech.json"


class NotFetchedError(InputError):
    pass


def cache_names(kind: str, layers: int) -> list[str]:
    """The graphs' names for each layer's keys and values."""
    return [f"{kind}_{part}{layer}" for layer in range(layers) for part in "kv"]


def models_home() -> Path:
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("MFD_MODELS") or cache / "dialogue_structure_ros")


def folder_for(model: str) -> Path:
    """`model` is a hub name, a checkpoint's folder, or a folder that `mfd models fetch` made."""
    given = Path(model).expanduser()
    if (given / MANIFEST).is_file():
        return given
    if given.is_dir():
        place = hashlib.sha256(os.fsencode(given.resolve())).hexdigest()[:8]
        return models_home() / f"{given.resolve().name}--{place}"
    return models_home() / model.replace("/", "--").strip(".")


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, model: str) -> "ModelFolder":
        """Never touches the network."""
        path = folder_for(model)
        if not (path / MANIFEST).is_file():
            name = "" if model == DEFAULT_SPEECH_MODEL else f" {shlex.quote(model)}"
            raise NotFetchedError(model, f"this model is not here yet; run: mfd models fetch{name}")
        try:
            manifest = json.loads(read_text(path / MANIFEST))
            is_newer = manifest["format"] > FORMAT_VERSION
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(path, "the model is damaged; remove it and fetch it again") from error
        if is_newer:
            raise InputError(path, f"model format {manifest['format']} needs a newer release")
        return cls(path, manifest)

    def session(self, graph: str, threads: int) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 4
        options.enable_mem_pattern = False  # it would keep a plan for every length of input
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        path = self.path / f"{graph}.onnx"
        try:
            return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no base class of their own
            raise InputError(path, f"cannot be loaded; fetch the model again ({error})") from error
