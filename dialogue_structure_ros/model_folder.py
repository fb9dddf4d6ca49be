"""Where a large pretrained model is kept once it has been fetched and converted."""

import hashlib
import json
import os
import shlex
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from dialogue_structure_ros.errors import InputError, naming, read_text, user_path
from dialogue_structure_ros.model_files import session
from dialogue_structure_ros.settings import DEFAULT_MODELS, cache_home

FORMAT_VERSION: Final = 1


class NotFetchedError(InputError):
    pass


def models_home() -> Path:
    return Path(os.environ.get("MFD_MODELS") or cache_home())


def _folder_for(model: str, kind: str) -> Path:
    """`model` is a hub name, a checkpoint's path, or a folder that `mfd models fetch` made."""
    given = user_path(model)
    if (given / f"{kind}.json").is_file():
        return given
    if given.exists():
        place = hashlib.sha256(os.fsencode(given.resolve())).hexdigest()[:8]
        return models_home() / f"{kind}--{given.resolve().name}--{place}"
    return models_home() / f"{kind}--{model.replace('/', '--')}"


def checkpoint_file(model: str, name: str) -> Path:
    from huggingface_hub import hf_hub_download  # slow to import, and only fetching needs it

    if (local := user_path(model)).is_dir():
        if not (local / name).is_file():
            raise InputError(model, f"it has no {name}; expected a model as transformers saves it")
        return local / name
    try:
        return Path(hf_hub_download(model, name))
    except Exception as error:  # the hub's client passes on its HTTP library's own errors
        cause = f"there is no such folder, and the hub gave no {name} ({type(error).__name__})"
        raise InputError(model, cause) from error


def staged_folder(model: str, kind: str, build: Callable[[Path], dict[str, Any]]) -> Path:
    """Has `build` fill the folder and give its manifest, unless it is there. It appears whole."""
    folder = _folder_for(model, kind)
    if not (folder / f"{kind}.json").is_file():
        with naming(folder.parent):
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as temporary:
                (staged := Path(temporary, "model")).mkdir()
                manifest = {"format": FORMAT_VERSION, "name": Path(model).name} | build(staged)
                (staged / f"{kind}.json").write_text(json.dumps(manifest))
                staged.rename(folder)
    return folder


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: dict[str, Any]

    @classmethod
    def open(cls, model: str, kind: str) -> "ModelFolder":
        """Never touches the network."""
        path = _folder_for(model, kind)
        if not (path / f"{kind}.json").is_file():
            options = f" --for {kind}" * (kind != "speech")
            options += f" {shlex.quote(model)}" * (model != DEFAULT_MODELS[kind])
            raise NotFetchedError(model, f"it is not here yet; run: mfd models fetch{options}")
        try:
            manifest = json.loads(read_text(path / f"{kind}.json"))
            is_newer = manifest["format"] > FORMAT_VERSION
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(path, "the model is damaged; remove it and fetch it again") from error
        if is_newer:
            raise InputError(path, f"model format {manifest['format']} needs a newer release")
        return cls(path, manifest)

    def session(self, graph: str, threads: int) -> Any:
        return session(self.path / f"{graph}.onnx", self.path, threads)
