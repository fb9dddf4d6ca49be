"""What `mfd doctor` looks at."""

import importlib
import importlib.util
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from dialogue_structure_ros import __version__
from dialogue_structure_ros.errors import InputError, missing_package
from dialogue_structure_ros.faults import Finding, Severity
from dialogue_structure_ros.graph.description import PACKAGE, Graph, describe
from dialogue_structure_ros.sim.gazebo import install

_FINDING_SECONDS, _WATCHING_SECONDS = 3.0, 3.0
_EGL_DRIVERS = Path("/usr/share/glvnd/egl_vendor.d")


def findings(given: Mapping[str, str]) -> Iterator[Finding]:
    yield Finding(Severity.OK, f"mfd {__version__} on {sys.executable}")
    graph = describe(given)
    yield (libraries := _tried(lambda: _libraries(graph)))
    if libraries.severity is Severity.OK:
        yield from _files(graph)
        yield _tried(_gazebo, Severity.FAULT if "gazebo" in graph.nodes else Severity.NOTE)
        if importlib.util.find_spec("tf2_msgs") is None:
            yield Finding(Severity.NOTE, "There is no tf2_msgs, so no TF. A ROS install has it.")
        yield from _running_graph(graph)


def _tried(check: Callable[[], str], if_not: Severity = Severity.FAULT) -> Finding:
    try:
        return Finding(Severity.OK, check())
    except (InputError, ImportError) as error:
        return Finding(
            if_not, str(missing_package(error) if isinstance(error, ImportError) else error)
        )


def _libraries(graph: Graph) -> str:
    for name in graph.nodes:
        importlib.import_module(f"{PACKAGE}.nodes.{name}")
    return "ROS 2, the package's messages and every node's libraries load"


def _files(graph: Graph) -> Iterator[Finding]:
    from dialogue_structure_ros.model_folder import ModelFolder
    from dialogue_structure_ros.structure.parser import Parser
    from dialogue_structure_ros.world.site_file import load_site

    def parser() -> str:
        Parser(str(graph.nodes["structure"]["model"]) or None)
        return "The structure model loads"

    def site() -> str:
        return f"The site map has {len(load_site(Path(site_file)).rooms)} rooms"

    if "structure" in graph.nodes:
        yield _tried(parser)
    if site_file := next((str(e["site"]) for e in graph.nodes.values() if e.get("site")), ""):
        yield _tried(site)
    for kind, node in (("speech", "speech"), ("scene", "situation")):

        def fetched(kind: str = kind, node: str = node) -> str:
            folder = ModelFolder.open(str(graph.nodes[node][kind]), kind)
            return f"The {kind} model is in {folder.path}"

        if node in graph.nodes:
            yield _tried(fetched, Severity.NOTE)


def _gazebo() -> str:
    found = install.find()
    if not any(_EGL_DRIVERS.glob("*.json")):
        raise InputError("sim:=gazebo", f"Gazebo cannot render; {install.RENDERING_CURE}")
    return f"Gazebo is in {found.prefix}"


def _running_graph(graph: Graph) -> Iterator[Finding]:
    from dialogue_structure_ros.nodes.doctor import DoctorNode
    from dialogue_structure_ros.nodes.running import joined

    with joined(graph, DoctorNode) as (doctor, spin):
        end = time.monotonic() + _FINDING_SECONDS
        while not doctor.clock_leads and time.monotonic() < end:
            spin(0.1)
        if not doctor.clock_leads:
            hint = "If it is, give the same namespace:=, network:= and ROS_DOMAIN_ID."
            yield Finding(Severity.NOTE, f"No graph is running in /{graph.namespace}. {hint}")
            return
        end = time.monotonic() + _WATCHING_SECONDS
        while time.monotonic() < end:
            spin(0.1)
        yield from dict.fromkeys(doctor.findings())
