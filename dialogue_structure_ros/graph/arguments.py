"""The launch arguments, shared by `ros2 launch` and `mfd up`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import MODES


@dataclass(frozen=True)
class Argument:
    default: str
    description: str
    choices: tuple[str, ...] = ()


def _one_of(*choices: str, description: str) -> Argument:
    return Argument(choices[0], f"{description} One of: {', '.join(choices)}.", choices)


ARGUMENTS: Mapping[str, Argument] = {
    "sim": _one_of("embedded", "gazebo", "none", description="With none, you supply the robot."),
    "gui": _one_of("false", "true", description="Whether to show Gazebo's window."),
    "remap": Argument("", "Your robot's topics, as in cmd_vel=/cmd_vel,odom=/odom,scan=/scan."),
    "side": _one_of("both", "robot", "base", description="This machine's part of a split team."),
    "navigator": _one_of("auto", "wizard", description="With wizard, a person drives and reports."),
    "dm": _one_of(*MODES, description="With assisted, a person approves the manager's lines."),
    "record": Argument("mfd_runs", "The bag goes in a new dated folder in this one; or false."),
    "record_media": _one_of(
        "none", "audio", "video", "all", description="Personal data to record as well."
    ),
    "use_sim_time": _one_of("false", "true", description="Whether to go by /clock."),
    "replay": _one_of("false", "true", description="Only listen, to `ros2 bag play`."),
    "network": _one_of("loopback", "open", description="With open, other machines can join."),
    "namespace": Argument("mfd", "Every topic goes under this name."),
    "speed": Argument("", "Simulated seconds per real second."),
    "world": Argument("", "building, alley, or an SDF file of your own."),
    "site": Argument("", "A site map, or none. By default, the .yaml file beside the world."),
    "model": Argument("", "A structure model from `mfd train structure`."),
    "replies": Argument("", "A YAML file that rewords the manager's replies."),
    "speech": Argument("", "A Whisper model's hub name or folder, if not the default; or none."),
    "situation": Argument("", "A model from `mfd train situation`, if not the default; or none."),
    "microphone": Argument("none", "The commander's: default, a device's name, or a sound file."),
    "consoles": _one_of("true", "false", description="Whether to serve the browser consoles."),
    "host": Argument("", "The consoles' address or name, if not loopback. It needs a certificate."),
    "port": Argument("", "The consoles' port. By default, the first free one from 8765."),
    "certificate": Argument("", "A PEM certificate, to serve the consoles over TLS."),
    "key": Argument("", "The certificate's private key, if that is in a file of its own."),
    "palette": Argument("", "A YAML file of the wizard's replies and orders."),
    "params": Argument("", "A YAML file of parameters, laid over config/mfd.yaml."),
}


REMAPPABLE = (
    *("cmd_vel", "odom", "scan", "map", "markers", "camera/image_raw"),
    *("camera/image_raw/compressed", "audio", "/tf", "/tf_static", "/clock"),
)


def remappings(text: str) -> dict[str, str]:
    ours, found = {name.strip("/"): name for name in REMAPPABLE}, {}
    for pair in filter(None, re.split(r"[,;\s]+", re.sub(r"\s*:?=\s*", "=", text))):
        name, _, target = pair.partition("=")
        if name.strip("/") not in ours:
            raise InputError(f"remap:={pair}", f"the topics to remap are {', '.join(REMAPPABLE)}")
        if not re.fullmatch(r"/?[A-Za-z_]\w*(/[A-Za-z_]\w*)*", target, re.ASCII):
            raise InputError(f"remap:={pair}", f"write it as {name}=/your/topic")
        found[ours[name.strip("/")]] = target
    return found


def split(assignments: Iterable[str]) -> dict[str, str]:
    given = {}
    for assignment in assignments:
        name, separator, value = assignment.partition(":=")
        if not separator:
            raise InputError(assignment, "write a launch argument as name:=value")
        given[name] = value
    return given


def completed(given: Mapping[str, str]) -> dict[str, str]:
    """Checked, and with the defaults filled in."""
    values = {name: argument.default for name, argument in ARGUMENTS.items()}
    for name, value in given.items():
        if name not in ARGUMENTS:
            raise InputError(
                f"{name}:={value}", f"no such argument; there are {', '.join(ARGUMENTS)}"
            )
        choices = ARGUMENTS[name].choices
        if choices and value.lower() not in choices:
            raise InputError(f"{name}:={value}", f"this version offers {' or '.join(choices)}")
        values[name] = value.lower() if choices else value
    values["namespace"] = values["namespace"].strip("/")
    if not re.fullmatch(r"[A-Za-z]\w{0,60}(/[A-Za-z]\w{0,60}){0,2}", values["namespace"], re.ASCII):
        raise InputError(f"namespace:={given['namespace']}", "use letters, digits and underscores")
    return values
