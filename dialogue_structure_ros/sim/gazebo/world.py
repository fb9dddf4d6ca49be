"""A world with our robot in it, and the systems that Gazebo needs to run both."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.sim.sdf import read_sdf

_ROBOT = Path(__file__).with_name("robot.sdf")
_SYSTEMS = {
    "physics": "Physics",
    "user-commands": "UserCommands",
    "scene-broadcaster": "SceneBroadcaster",
    "sensors": "Sensors",
}
_STEP = 0.005
WORLD_NAME = "mfd"


def with_robot(path: Path, speed: float, frame_rate: float) -> bytes:
    root, world = read_sdf(path)
    for element in world.iter():
        if re.match(r"\s*(https?|ftp)://", element.text or ""):
            raise InputError(
                path, f"{element.text} would be downloaded; save it, and refer to that folder"
            )
    world.set("name", WORLD_NAME)
    physics = _child(world, "physics", name="physics", type="ignored")
    step = _child(physics, "max_step_size")
    step.text = step.text or str(_STEP)
    _child(physics, "real_time_factor").text = str(speed)
    present = {plugin.get("name", "").rpartition("::")[2] for plugin in world.findall("plugin")}
    for file, name in _SYSTEMS.items():
        if name not in present:
            SubElement(
                world, "plugin", filename=f"gz-sim-{file}-system", name=f"gz::sim::systems::{name}"
            )
    robot = fromstring(_ROBOT.read_bytes())[0]
    for rate in robot.findall(".//sensor[@type='camera']/update_rate"):
        rate.text = str(frame_rate)
    world.append(robot)
    return bytes(tostring(root, encoding="utf-8"))


def _child(parent: Element, tag: str, **attributes: str) -> Element:
    found = parent.find(tag)
    return SubElement(parent, tag, attributes) if found is None else found
