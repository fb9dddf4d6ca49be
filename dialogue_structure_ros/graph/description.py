"""Which nodes run, with what parameters and in what environment."""

import os
import secrets
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph import arguments, network
from dialogue_structure_ros.graph.parameters import FILE_PARAMETERS, with_file
from dialogue_structure_ros.settings import DEFAULTS, Settings, updated

PACKAGE = "dialogue_structure_ros"
LAUNCHER_VARIABLE = "MFD_LAUNCHER_PID"
SECRET_VARIABLE = "MFD_CONSOLE_SECRET"
"""The links' tokens come from this. As a parameter, it would be published and recorded."""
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
    environment[SECRET_VARIABLE] = secrets.token_hex(32)
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    config = _config_folder()
    if values["network"] == "loopback":
        environment = network.on_loopback(environment, config)
    is_automatic = values["navigator"] == "auto"
    names = ["floors", "structure", "manager", "navigator" if is_automatic else "driver"]
    names += ["sim"] * (values["sim"] == "embedded") + ["console"] * (values["consoles"] == "true")
    if values["dm"] == "assisted" and "console" not in names:
        raise InputError("dm:=assisted", "the wizard's console is needed; drop consoles:=false")
    settings = _settings(values, config)
    settings["driver"] = settings["navigator"]
    wiring: dict[str, dict[str, object]] = {
        "floors": {"waits_for": " ".join(names[1:]), "print_dialogue": print_dialogue},
        "manager": {"automatic_navigator": is_automatic, "mode": values["dm"]},
        "console": {"nodes": " ".join(name for name in names if name != "console")},
    }
    if not is_automatic:
        wiring["sim"] = {"frame_rate": max(asdict(settings["sim"])["frame_rate"], 8.0)}
    nodes = {name: asdict(updated(settings[name], wiring.get(name, {}))) for name in names}
    return Graph(values["namespace"], nodes, environment)


def claimed(graph: Graph) -> Graph:
    """Reserves the namespace and the consoles' port, so that a restarted node keeps its links."""
    network.claim(graph.namespace)
    if (console := graph.nodes.get("console")) is None:
        return graph
    port = network.claim_port(str(console["host"]), str(console["port"]))
    return replace(graph, nodes={**graph.nodes, "console": {**console, "port": str(port)}})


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
    overrides |= {name: values[name] for name in ("speed", "host", "port") if values[name]}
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
