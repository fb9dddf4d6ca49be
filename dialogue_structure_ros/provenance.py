"""Where a run's recording goes, and what it notes of how the run was set up."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Final

from dialogue_structure_ros import __version__
from dialogue_structure_ros.errors import InputError, naming, read_bytes
from dialogue_structure_ros.model_files import MAX_MODEL_BYTES
from dialogue_structure_ros.model_folder import ModelFolder
from dialogue_structure_ros.yaml_files import read_mapping

FORMAT_VERSION: Final = 1
RUNS: Final = Path("mfd_runs")
SETTINGS_FILE: Final = "settings.json"
SHIPPED_MODEL: Final = Path(__file__).with_name("structure") / "scout.zip"


def new_dated_folder(parent: Path) -> Path:
    """Private to its owner, since it will hold what participants said."""
    name = f"{datetime.now():%Y-%m-%d_%H-%M-%S}"
    folder, number = parent / name, 1
    with naming(parent):
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            try:
                folder.mkdir(mode=0o700)
                return folder
            except FileExistsError:
                folder = parent / f"{name}_{(number := number + 1)}"


def versions() -> dict[str, Any]:
    return {"format": FORMAT_VERSION, "package": __version__}


def model_version(model: str) -> dict[str, str]:
    path = Path(model) if model else SHIPPED_MODEL
    digest = hashlib.sha256(read_bytes(path, MAX_MODEL_BYTES)).hexdigest()
    return {"name": f"{path.stem} {digest[:7]}", "sha256": digest}


def _is_path(name: str, value: str) -> bool:
    return Path(value).is_absolute() and not name.endswith("_topic")


def _without_folders(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """Bags get shared, and a path often holds someone's name."""
    return {
        name: Path(value).name if isinstance(value, str) and _is_path(name, value) else value
        for name, value in parameters.items()
    }


def of_run(nodes: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The map and the wording go in whole, so that the bag can be replayed without their files."""
    files = {name: nodes["manager"][name] for name in ("site", "replies")}
    models = {"structure": model_version(nodes["structure"]["model"])}
    if situation := nodes.get("situation", {}).get("situation"):
        models["situation"] = model_version(situation)
    for kind, node in (("speech", "speech"), ("scene", "situation")):
        with suppress(InputError, KeyError):  # it is not fetched, or its node does not run
            manifest = ModelFolder.open(nodes[node][kind], kind).manifest
            models[kind] = {name: manifest[name] for name in ("name", "sha256")}
    return versions() | {
        "nodes": {node: _without_folders(parameters) for node, parameters in nodes.items()},
        "models": models,
        **{name: read_mapping(Path(path)) for name, path in files.items() if path},
    }
