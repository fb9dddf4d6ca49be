"""Finding Gazebo, or installing it from conda-forge."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from dialogue_structure_ros.errors import InputError, user_path
from dialogue_structure_ros.settings import cache_home

INSTALL_CURE = "run `mfd gazebo install`, or install Gazebo Harmonic or Ionic"
RENDERING_CURE = "install Mesa's EGL (on Debian and Ubuntu: apt install libegl1 libgl1-mesa-dri)"
# This Python runs only Gazebo's bindings, in their own environment.
_PACKAGES = ("gz-sim9", "gz-transport14-python", "gz-msgs11-python", "python=3.11")
_CONDAS = ("micromamba", "mamba", "conda")
# These belong to our own Python and ROS, and would give Gazebo the wrong libraries.
_OURS_ALONE = ("LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "_ROS_WHEELS_BOOTSTRAP_COMPLETE")


@dataclass(frozen=True)
class Gazebo:
    prefix: Path
    is_systems: bool = False

    @property
    def command(self) -> Path:
        return self.prefix / "bin" / "gz"

    @property
    def python(self) -> Path:
        """The one that has Gazebo's bindings."""
        own = self.prefix / "bin" / "python3"
        return own if own.exists() else Path("/usr/bin/python3")

    @property
    def runs(self) -> bool:
        """Gazebo Classic has a `gz` too."""
        command = [str(self.command), "sim", "--versions"]
        versions = subprocess.run(command, capture_output=True, env=self.environment()).stdout
        return versions[:1].isdigit()

    def environment(self) -> dict[str, str]:
        if not (self.prefix / "conda-meta").is_dir():
            return dict(os.environ)
        return {name: value for name, value in os.environ.items() if name not in _OURS_ALONE} | {
            "CONDA_PREFIX": str(self.prefix),
            "PATH": f"{self.prefix / 'bin'}{os.pathsep}{os.environ.get('PATH', '')}",
            "OGRE2_RESOURCE_PATH": str(self.prefix / "lib" / "OGRE-Next"),
        }


def _home() -> Path:
    return user_path(os.environ.get("MFD_GAZEBO") or str(cache_home() / "gazebo")).absolute()


def find() -> Gazebo:
    """A chosen one first, then the system's, which is what an installed ros_gz_bridge matches."""
    on_path = None if os.environ.get("MFD_GAZEBO") else shutil.which("gz")
    if on_path and (system := Gazebo(Path(on_path).resolve().parents[1], is_systems=True)).runs:
        return system
    if not (found := Gazebo(_home())).command.exists():
        raise InputError("sim:=gazebo", f"there is no Gazebo in {found.prefix}; {INSTALL_CURE}")
    return found


def install() -> Gazebo:
    gazebo = Gazebo(_home())
    if not gazebo.command.exists():
        if (conda := next(filter(None, map(shutil.which, _CONDAS)), None)) is None:
            raise InputError("mfd gazebo install", f"it needs one of {', '.join(_CONDAS)} on PATH")
        channel = ("--override-channels", "--channel", "conda-forge")
        if subprocess.call(
            [conda, "create", "--yes", "--prefix", gazebo.prefix, *channel, *_PACKAGES]
        ):
            raise InputError(gazebo.prefix, f"{Path(conda).name} could not install Gazebo there")
    return gazebo
