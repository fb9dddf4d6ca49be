"""pip's way in: builds the messages with the CMakeLists.txt that colcon uses."""

import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

NAME = "dialogue_structure_ros"
SOURCE = Path(__file__).resolve().parent
SITE_PACKAGES = "lib/python{}.{}/site-packages".format(*sys.version_info)
# `ros2 launch` may run with another Python first on the path, so name the environment's own.
SHEBANG = """#!/bin/sh\n'''exec' "$(dirname "$0")/../../bin/python" "$0" "$@"\n' '''\n"""
AMENT = find_spec("ament_package")


class BuildMessages(build_ext):
    def run(self) -> None:
        stage = Path(self.build_temp, "stage").resolve()
        shutil.rmtree(stage, ignore_errors=True)
        self._cmake_install(stage)
        node = stage / "lib" / NAME / "node"
        node.write_text(SHEBANG + node.read_text().partition("\n")[2])
        # Shipped as wheel data, the install tree makes the environment an ament prefix.
        for path in sorted(stage.rglob("*")):
            if path.is_file() and self._is_wheel_data(path.relative_to(stage)):
                folder = path.relative_to(stage).parent
                self.distribution.data_files.append((str(folder), [str(path)]))
        if self.editable_mode:  # setuptools leaves data files out of editable wheels
            self.run_command("install_data")

    @staticmethod
    def _cmake_install(stage: Path) -> None:
        ros = str(Path(AMENT.origin).parents[4])  # pip's build environment is not sys.prefix
        env = dict(os.environ, AMENT_PREFIX_PATH=ros, CMAKE_PREFIX_PATH=ros)
        options = {
            "BUILD_TESTING": "OFF",
            "CMAKE_BUILD_TYPE": "Release",
            "CMAKE_INSTALL_PREFIX": stage,
            "Python3_EXECUTABLE": sys.executable,
            "PYTHON_INSTALL_DIR": SITE_PACKAGES,
        }
        definitions = [f"-D{name}={value}" for name, value in options.items()]
        with tempfile.TemporaryDirectory() as build:
            configure = ["cmake", "-S", SOURCE, "-B", build, "-G", "Ninja", *definitions]
            subprocess.check_call(configure, env=env)
            subprocess.check_call(["cmake", "--build", build, "--target", "install"], env=env)

    @staticmethod
    def _is_wheel_data(path: Path) -> bool:
        """Our own modules and `mfd` are left to setuptools, which keeps editable installs live."""
        if path.is_relative_to(SITE_PACKAGES):
            module = path.relative_to(SITE_PACKAGES)
            generated = module.parts[0] == NAME and not (SOURCE / module).exists()
            return generated and "__pycache__" not in module.parts
        return path.parts[0] not in ("bin", "include")

    def get_outputs(self) -> list[str]:
        return []

    def get_output_mapping(self) -> dict[str, str]:
        return {}


if AMENT:
    setup(
        ext_modules=[Extension(f"{NAME}._messages", [])],
        data_files=[],
        cmdclass={"build_ext": BuildMessages},
        options={"editable_wheel": {"mode": "compat"}},
    )
else:  # no ROS wheels for this platform: install the commands that need no ROS
    setup()
