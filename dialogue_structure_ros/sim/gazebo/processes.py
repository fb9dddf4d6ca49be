"""Gazebo's processes. They end with ours, since a robot left in them would drive on for ever."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import DEFAULT_WORLD, GazeboSettings
from dialogue_structure_ros.sim.gazebo.install import Gazebo
from dialogue_structure_ros.sim.gazebo.world import WORLD_NAME, with_robot

_DYING_WITH_US = ("setpriv", "--pdeathsig", "KILL")
# A model on disk may name one on the web. With a proxy that cannot be, no connection is tried.
_OFFLINE = {"no_proxy": "", "NO_PROXY": ""} | dict.fromkeys(
    ("http_proxy", "https_proxy"), "no://no"
)


class Processes:
    def __init__(self, gazebo: Gazebo, settings: GazeboSettings, namespace: str) -> None:
        if settings.gui and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
            raise InputError("gui:=true", "there is no display to show Gazebo on")
        self.gazebo, world = gazebo, Path(settings.world or DEFAULT_WORLD)
        content = with_robot(world, settings.speed, settings.frame_rate)
        inherited = gazebo.environment()
        resources = filter(None, (str(world.parent), inherited.get("GZ_SIM_RESOURCE_PATH")))
        self.transport = {
            "GZ_IP": "127.0.0.1",
            "GZ_PARTITION": f"{os.environ.get('ROS_DOMAIN_ID') or 0}{namespace}".replace("/", "_"),
        }
        self._environment = inherited | _OFFLINE | self.transport
        self._environment["GZ_SIM_RESOURCE_PATH"] = os.pathsep.join(resources)
        self._environment.pop("GZ_RELAY", None)
        self._folder = tempfile.TemporaryDirectory(prefix="mfd_gazebo_")
        self._log = Path(self._folder.name, "log")
        (world_file := Path(self._folder.name, "world.sdf")).write_bytes(content)
        self._all: list[subprocess.Popen[bytes]] = []
        self.server = self.start(
            [gazebo.command, "sim", "-s", "-r", "--headless-rendering", world_file]
        )
        self.window = self.start([gazebo.command, "sim", "-g"]) if settings.gui else None

    def start(
        self,
        command: Sequence[Any],
        environment: Mapping[str, str] | None = None,
        piped: bool = False,
    ) -> "subprocess.Popen[bytes]":
        with self._log.open("ab") as log:
            process = subprocess.Popen(
                [*_DYING_WITH_US, *command],
                env=environment or self._environment,
                stdin=subprocess.PIPE if piped else subprocess.DEVNULL,
                stdout=subprocess.PIPE if piped else log,
                stderr=log,
                start_new_session=True,
            )
        self._all = [each for each in self._all if each.poll() is None] + [process]
        return process

    def reset_world(self) -> None:
        request = ["--reqtype", "gz.msgs.WorldControl", "--reptype", "gz.msgs.Boolean"]
        request += ["--timeout", "5000", "--req", "reset: {all: true}"]
        self.start([self.gazebo.command, "service", "-s", f"/world/{WORLD_NAME}/control", *request])

    @property
    def log(self) -> str:
        return re.sub(r"\x1b\[[\d;]*m", "", self._log.read_text(errors="replace"))

    def close(self) -> None:
        for process in self._all:
            process.kill()
            process.wait()
        self._folder.cleanup()
