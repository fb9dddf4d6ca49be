"""Builds message packages with the fields of other projects', which no index has."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROS_DRIVERS = {
    "AudioData": "uint8[] data",
    "AudioDataStamped": "std_msgs/Header header; AudioData audio",
    "AudioInfo": "uint8 channels; uint32 sample_rate; string sample_format; uint32 bitrate;"
    " string coding_format",
}
MGONZS13 = {
    "AudioData": "float32[] float32_data; int32[] int32_data; int16[] int16_data;"
    " int8[] int8_data; uint8[] uint8_data",
    "AudioInfo": "int32 format; int32 channels; int32 rate; int32 chunk",
    "Audio": "AudioData audio_data; AudioInfo info",
    "AudioStamped": "std_msgs/Header header; Audio audio",
}
HRI = {
    "LiveSpeech": "std_msgs/Header header; string incremental; string final; float64 confidence;"
    " string locale"
}
TF = {"TFMessage": "geometry_msgs/TransformStamped[] transforms"}
_ROOT = Path(__file__).parents[1]


def built(cache, package, messages):
    """The environment in which a process can use the package."""
    folder = cache / hashlib.sha256(repr((package, messages, sys.version)).encode()).hexdigest()[:9]
    prefix = folder / "install"
    if not (folder / "done").exists():
        (folder / "msg").mkdir(parents=True, exist_ok=True)
        for name, fields in messages.items():
            (folder / "msg" / f"{name}.msg").write_text(fields.replace("; ", "\n"))
        # Our own package's recipe, up to where it installs more than messages.
        recipe = (_ROOT / "CMakeLists.txt").read_text().partition("# rosidl has already")[0]
        recipe = recipe.replace("DEPENDENCIES std_msgs", "DEPENDENCIES std_msgs geometry_msgs")
        recipe = recipe.replace("file(GLOB", "find_package(geometry_msgs REQUIRED)\nfile(GLOB")
        manifest = re.sub(r"<exec_depend>.*", "", (_ROOT / "package.xml").read_text())
        for name, text in (
            ("CMakeLists.txt", f"{recipe}ament_package()"),
            ("package.xml", manifest),
        ):
            (folder / name).write_text(text.replace("dialogue_structure_ros", package))
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        ros = {"PATH": path, "AMENT_PREFIX_PATH": sys.prefix, "CMAKE_PREFIX_PATH": sys.prefix}
        options = [f"-DCMAKE_INSTALL_PREFIX={prefix}", f"-DPython3_EXECUTABLE={sys.executable}"]
        options += ["-DBUILD_TESTING=OFF", "-DPYTHON_INSTALL_DIR=python"]
        for step in (
            ["-B", "build", "-G", "Ninja", *options],
            ["--build", "build", "-t", "install"],
        ):
            subprocess.run(["cmake", *step], cwd=folder, env=os.environ | ros, check=True)
        (folder / "done").touch()
    return {
        name: os.pathsep.join(filter(None, (str(own), os.environ.get(name))))
        for name, own in (("PYTHONPATH", prefix / "python"), ("LD_LIBRARY_PATH", prefix / "lib"))
    }
