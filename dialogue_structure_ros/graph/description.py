"""Which nodes run, with what parameters and in what environment."""

import os
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph import arguments, network
from dialogue_structure_ros.graph.parameters import FILE_PARAMETERS, with_file
from dialogue_structure_ros.settings import DEFAULTS, Settings, updated

PACKAGE = "dialogue_structure_ros"
LAUNCHER_VARIABLE = "MFD_LAUNCHER_PID"
RESTART_DELAY = 1.0
MAX_RESTARTS = 5

_MODULES = Path(__file__).resolve().parents[1]
_DEFAULT_WORLD = _MODULES / "sim" / "worlds" / "building.sdf"


@dataclass(frozen=True)
class Graph:
    namespace: str
    nodes: Mapping[str, Mapping[str, object]]
    environment: Mapping[str, str]


def describe(given: Mapping[str, str], print_dialogue: bool = False) -> Graph:
    """Raises InputError for a bad argument or parameter file."""
    values = arguments.completed(given)
    environment = dict(os.environ)
    environment["AMENT_PREFIX_PATH"] = os.pathsep.join(map(str, _prefixes()))
    environment[LAUNCHER_VARIABLE] = str(os.getpid())
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    config = _config_folder()
    if values["network"] == "loopback":
        environment = network.on_loopback(environment, config)
    names = ["floors", "structure", "manager"]
    names += ["navigator"] * (values["navigator"] == "auto") + ["sim"] * (
        values["sim"] == "embedded"
    )
    settings = _settings(values, config)
    wiring: dict[str, dict[str, object]] = {
        "floors": {"waits_for": " ".join(names[1:]), "print_dialogue": print_dialogue},
        "manager": {"automatic_navigator": "navigator" in names},
    }
    nodes = {name: asdict(updated(settings[name], wiring.get(name, {}))) for name in names}
    return Graph(values["namespace"], nodes, environment)


def _prefixes() -> list[Path]:
    """With the ROS wheels, the Python environment is itself the ROS install."""
    listed = [
        Path(each) for each in os.environ.get("AMENT_PREFIX_PATH", "").split(os.pathsep) if each
    ]
    own = Path(sys.prefix)
    return listed + [own] * (own not in listed and (own / "share" / "ament_index").is_dir())


def _config_folder() -> Path:
    checkout = [_MODULES.parent] if (_MODULES.parent / "package.xml").exists() else []
    for share in (*checkout, *(prefix / "share" / PACKAGE for prefix in _prefixes())):
        if (share / "config").is_dir():
            return share / "config"
    raise InputError(
        sys.executable,
        "this install has no ROS 2 part; source your workspace, or see docs/install.md",
    )


def _settings(values: Mapping[str, str], config: Path) -> dict[str, Settings]:
    settings = with_file(DEFAULTS, config / "mfd.yaml")
    if values["params"]:
        settings = with_file(settings, Path(values["params"]).expanduser().absolute())
    overrides = {
        name: str(Path(values[name]).expanduser().absolute())
        for name in FILE_PARAMETERS
        if values[name]
    }
    if values["speed"]:
        overrides["speed"] = values["speed"]
    from_files = {
        name: value for each in settings.values() for name, value in asdict(each).items() if value
    }
    overrides["site"] = _site(values, from_files | overrides)
    overrides.setdefault("replies", from_files.get("replies", ""))
    for node, current in settings.items():
        own = {name: value for name, value in overrides.items() if name in asdict(current)}
        try:
            settings[node] = updated(current, own)
        except ValueError as error:
            raise InputError("launch arguments", error) from error
    return settings


def _site(values: Mapping[str, str], parameters: Mapping[str, str]) -> str:
    """One map for every node, or the manager would name places that the navigator lacks."""
    if values["site"].lower() == "none":
        return ""
    if "site" in parameters or values["sim"] != "embedded":
        return parameters.get("site", "")
    beside = Path(parameters.get("world", _DEFAULT_WORLD)).with_suffix(".yaml")
    return str(beside) if beside.exists() else ""
