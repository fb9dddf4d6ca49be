"""Which nodes run, with what parameters and in what environment."""

import json
import os
import secrets
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from dialogue_structure_ros import provenance
from dialogue_structure_ros.errors import InputError, naming, user_path
from dialogue_structure_ros.graph import arguments, network
from dialogue_structure_ros.graph.parameters import settings_for
from dialogue_structure_ros.settings import ROBOT_SIDE, updated

PACKAGE = "dialogue_structure_ros"
LAUNCHER_VARIABLE = "MFD_LAUNCHER_PID"
SECRET_VARIABLE = "MFD_CONSOLE_SECRET"
"""The links' tokens come from this. As a parameter, it would be published and recorded."""
RESTART_DELAY = 1.0
MAX_RESTARTS = 5

_NOT_RECORDED = ("false", "no", "off", "none", "0")
# Or glibc gives the planner's grids back after each plan, and a third of the next is page faults.
_KEEPING_FREED_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**26)}
_MODULES = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Graph:
    namespace: str
    team: Mapping[str, Mapping[str, object]]
    """Each node's parameters, on whichever machine it runs."""
    side: str
    remappings: Mapping[str, str]
    environment: Mapping[str, str]
    runs: Path | None
    """Where the bag's folder is to go, if the run is recorded."""
    recording: Path | None = None

    @property
    def nodes(self) -> dict[str, Mapping[str, object]]:
        """Those that run on this machine."""
        return {name: each for name, each in self.team.items() if _runs_on(self.side, name)}

    def environment_of(self, name: str) -> dict[str, str]:
        """A simulator's raw frames stay on its machine, and small datagrams would lose them."""
        is_simulator = name in ("sim", "gazebo")
        return {
            **(_KEEPING_FREED_MEMORY if name == "navigator" else {}),
            **self.environment,
            **({network.DATAGRAM_VARIABLE: "65000"} if is_simulator else {}),
        }

    def restarts(self, name: str) -> bool:
        """A sound file that was played again would give its orders twice."""
        return not Path(str(self.nodes[name].get("microphone", ""))).is_absolute()


def _runs_on(side: str, name: str) -> bool:
    return side == "both" or (name in ROBOT_SIDE) == (side == "robot")


def describe(given: Mapping[str, str], print_dialogue: bool = False) -> Graph:
    """Raises InputError for a bad argument or parameter file."""
    values = arguments.completed(given)
    environment = dict(os.environ)
    environment["AMENT_PREFIX_PATH"] = os.pathsep.join(map(str, _prefixes()))
    environment[LAUNCHER_VARIABLE] = str(os.getpid())
    environment[SECRET_VARIABLE] = secrets.token_hex(32)
    environment.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin
    config, side = _config_folder(), values["side"]
    connect = network.on_loopback if values["network"] == "loopback" else network.for_poor_links
    environment = connect(environment, config)
    names, settings = _node_names(values), settings_for(values, config)
    settings["driver"] = settings["navigator"]
    wiring: dict[str, dict[str, object]] = {
        "floors": {
            "waits_for": " ".join(name for name in names[1:] if _runs_on(side, name)),
            "print_dialogue": print_dialogue,
            "record_media": values["record_media"],
        },
        "manager": {"automatic_navigator": "navigator" in names, "mode": values["dm"]},
        "console": {"nodes": " ".join(name for name in names if name != "console")},
    }
    if "driver" in names:
        for name, least in (("sim", 8.0), ("gazebo", 4.0)):
            wiring[name] = {"frame_rate": max(asdict(settings[name])["frame_rate"], least)}
    nodes = {name: asdict(updated(settings[name], wiring.get(name, {}))) for name in names}
    for name, parameters in nodes.items():
        if "is_split" in parameters:
            parameters["is_split"] = side != "both"
        if name in _on_simulation_time(values):
            parameters["use_sim_time"] = True
    record = values["record"]
    runs = provenance.RUNS if record.lower() in ("", "true") else user_path(record)
    is_recorded = record.lower() not in _NOT_RECORDED and "floors" in names and side != "robot"
    remappings = _own_clock_and_frames(values) | arguments.remappings(values["remap"])
    return Graph(
        values["namespace"], nodes, side, remappings, environment, runs if is_recorded else None
    )


def _on_simulation_time(values: Mapping[str, str]) -> tuple[str, ...]:
    """The navigator goes by the odometry's stamps, and needs a clock only for a TwistStamped."""
    if values["use_sim_time"] == "true":
        return ("floors", "manager", "navigator", "driver")
    return ("floors", "manager") if values["sim"] == "gazebo" else ()


def _own_clock_and_frames(values: Mapping[str, str]) -> dict[str, str]:
    """A simulated team in another namespace must not mix its own with the first team's."""
    if values["sim"] == "none" or values["namespace"] == arguments.ARGUMENTS["namespace"].default:
        return {}
    return {f"/{name}": name for name in ("clock", "tf", "tf_static")}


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
    if values["side"] != "both" and values["network"] != "open":
        raise InputError(f"side:={values['side']}", "to reach the other side, add network:=open")
    if values["gui"] == "true" and values["sim"] != "gazebo":
        raise InputError("gui:=true", "only Gazebo has a window; add sim:=gazebo")
    navigator = "navigator" if values["navigator"] == "auto" else "driver"
    simulator = {"embedded": ["sim"], "gazebo": ["gazebo"], "none": []}[values["sim"]]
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
    return replace(graph, team={**graph.team, "shadow": {"batched": True}})


def claimed(graph: Graph) -> Graph:
    """Reserves the namespace, the port and the bag's folder, which a restarted node then keeps."""
    network.claim(graph.namespace, ("robot", "base") if graph.side == "both" else (graph.side,))
    nodes = {name: dict(parameters) for name, parameters in graph.team.items()}
    if "console" in graph.nodes:
        console = nodes["console"]
        console["port"] = str(network.claim_port(str(console["host"]), str(console["port"])))
    if graph.runs is None:
        return replace(graph, team=nodes)
    settings = json.dumps(provenance.of_run(nodes), indent=1)
    try:
        folder = provenance.new_dated_folder(graph.runs)
        with naming(folder):
            (folder / provenance.SETTINGS_FILE).write_text(settings)
    except InputError as error:
        raise InputError("cannot record", f"{error}; pass record:=DIR or record:=false") from error
    for name in nodes.keys() & {"floors", "console"}:
        nodes[name]["recording"] = str(folder.absolute())
    return replace(graph, team=nodes, recording=folder)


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
