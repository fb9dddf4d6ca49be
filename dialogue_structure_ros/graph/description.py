"""Which nodes run, with what parameters and in what environment."""

import json
import os
import secrets
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from dialogue_structure_ros import provenance
from dialogue_structure_ros.errors import InputError, naming
from dialogue_structure_ros.graph import arguments, network
from dialogue_structure_ros.graph.parameters import with_file
from dialogue_structure_ros.settings import DEFAULTS, FILE_PARAMETERS, Settings, updated

PACKAGE = "dialogue_structure_ros"
LAUNCHER_VARIABLE = "MFD_LAUNCHER_PID"
SECRET_VARIABLE = "MFD_CONSOLE_SECRET"
"""The links' tokens come from this. As a parameter, it would be published and recorded."""
RESTART_DELAY = 1.0
MAX_RESTARTS = 5

_NOT_RECORDED = ("false", "no", "off", "none", "0")
_MODULES = Path(__file__).resolve().parents[1]
_DEFAULT_WORLD = _MODULES / "sim" / "worlds" / "building.sdf"


@dataclass(frozen=True)
class Graph:
    namespace: str
    nodes: Mapping[str, Mapping[str, object]]
    environment: Mapping[str, str]
    runs: Path | None
    """Where the bag's folder is to go, if the run is recorded."""
    recording: Path | None = None

    def restarts(self, name: str) -> bool:
        """A sound file that was played again would give its orders twice."""
        return not Path(str(self.nodes[name].get("microphone", ""))).is_absolute()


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
    names, settings = _node_names(values), _settings(values, config)
    settings["driver"] = settings["navigator"]
    wiring: dict[str, dict[str, object]] = {
        "floors": {
            "waits_for": " ".join(names[1:]),
            "print_dialogue": print_dialogue,
            "record_media": values["record_media"],
        },
        "manager": {"automatic_navigator": "navigator" in names, "mode": values["dm"]},
        "console": {"nodes": " ".join(name for name in names if name != "console")},
    }
    if "driver" in names:
        wiring["sim"] = {"frame_rate": max(asdict(settings["sim"])["frame_rate"], 8.0)}
    nodes = {name: asdict(updated(settings[name], wiring.get(name, {}))) for name in names}
    for name in nodes.keys() & {"floors", "manager"} if values["use_sim_time"] == "true" else ():
        nodes[name]["use_sim_time"] = True
    record = values["record"]
    runs = provenance.RUNS if record.lower() in ("", "true") else Path(record).expanduser()
    is_recorded = record.lower() not in _NOT_RECORDED and "floors" in names
    return Graph(values["namespace"], nodes, environment, runs if is_recorded else None)


def _node_names(values: Mapping[str, str]) -> list[str]:
    consoles = ["console"] * (values["consoles"] == "true")
    if values["replay"] == "true":
        return ["structure", "shadow", *consoles]
    if values["dm"] == "assisted" and not consoles:
        raise InputError("dm:=assisted", "the wizard's console is needed; drop consoles:=false")
    if values["use_sim_time"] == "true" and values["sim"] == "embedded":
        raise InputError(
            "use_sim_time:=true", "the embedded simulator has no /clock; add sim:=none"
        )
    navigator = "navigator" if values["navigator"] == "auto" else "driver"
    simulator = ["sim"] * (values["sim"] == "embedded")
    speech = [name for name in ("speech", "microphone") if values[name].lower() != "none"]
    situation = ["situation"] * (values["situation"].lower() != "none")
    if speech == ["microphone"]:
        raise InputError("microphone:=", "nothing would listen to it; drop speech:=none")
    return ["floors", "structure", "manager", navigator, *simulator, *speech, *situation, *consoles]


def for_replay(namespace: str, model: str) -> Graph:
    """No node here drives, and the traffic stays on loopback."""
    graph = describe(
        {"replay": "true", "consoles": "false", "namespace": namespace, "model": model}
    )
    return replace(graph, nodes={**graph.nodes, "shadow": {"batched": True}})


def claimed(graph: Graph) -> Graph:
    """Reserves the namespace, the port and the bag's folder, which a restarted node then keeps."""
    network.claim(graph.namespace)
    nodes = {name: dict(parameters) for name, parameters in graph.nodes.items()}
    if console := nodes.get("console"):
        console["port"] = str(network.claim_port(str(console["host"]), str(console["port"])))
    if graph.runs is None:
        return replace(graph, nodes=nodes)
    settings = json.dumps(provenance.of_run(nodes), indent=1)
    try:
        folder = provenance.new_dated_folder(graph.runs)
        with naming(folder):
            (folder / provenance.SETTINGS_FILE).write_text(settings)
    except InputError as error:
        raise InputError("cannot record", f"{error}; pass record:=DIR or record:=false") from error
    for name in nodes.keys() & {"floors", "console"}:
        nodes[name]["recording"] = str(folder.absolute())
    return replace(graph, nodes=nodes, recording=folder)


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
        if values[name] and values[name].lower() != "none"
    }
    overrides |= {name: values[name] for name in ("speed", "host", "port") if values[name]}
    for name in ("speech", "microphone"):  # each is a path if there is one of that name
        if values[name]:
            path = Path(values[name]).expanduser()
            overrides[name] = str(path.absolute()) if path.exists() else values[name]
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
