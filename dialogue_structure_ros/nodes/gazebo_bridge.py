"""Starts ros_gz_bridge where that is installed, and otherwise our own, on the same YAML."""

import json
import os
import pickle
import subprocess
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any

import yaml
from geometry_msgs.msg import Twist
from rclpy.exceptions import InvalidHandle

from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, message_type
from dialogue_structure_ros.sim import gazebo
from dialogue_structure_ros.sim.gazebo.processes import Processes

_CONFIG = Path(gazebo.__file__).with_name("bridge.yaml")
_FAR_END = _CONFIG.with_name("far_end.py")


def start_bridge(node: LeanNode, processes: Processes) -> "subprocess.Popen[bytes]":
    entries = yaml.safe_load(_CONFIG.read_text())
    # It was built for the system's Gazebo, and would not understand another release.
    prefixes = os.environ.get("AMENT_PREFIX_PATH", "") if processes.gazebo.is_systems else ""
    for prefix in filter(None, prefixes.split(os.pathsep)):
        if (program := Path(prefix, "lib", "ros_gz_bridge", "parameter_bridge")).exists():
            command = [program, "--ros-args", "-p", f"config_file:={_CONFIG}"]
            command += ["-r", f"__ns:={node.get_namespace()}"]
            for topic in (entry["ros_topic_name"] for entry in entries):
                command += ["-r", f"{topic}:={node.resolve_topic_name(topic)}"]
            return processes.start(command, os.environ | processes.transport)
    # gz-transport cannot share a process with rclpy, as they need different C++ libraries.
    far_end = processes.start(
        [processes.gazebo.python, "-I", _FAR_END, json.dumps(entries)], piped=True
    )
    _NearEnd(node, entries, far_end)
    return far_end


class _NearEnd:
    def __init__(self, node: LeanNode, entries: list[dict[str, str]], far_end: Any) -> None:
        self._far_end, self._publishers = far_end, {}
        for number, entry in enumerate(entries):
            kind, topic = message_type(entry["ros_type_name"]), entry["ros_topic_name"]
            if entry["direction"] == "ROS_TO_GZ":
                node.create_subscription(kind, topic, partial(self._send, number), topics.SENSOR)
            else:
                self._publishers[number] = node.create_publisher(kind, topic, 5)
        Thread(target=self._receive, daemon=True).start()

    def _send(self, number: int, twist: Twist) -> None:
        fields = {"linear": {"x": twist.linear.x}, "angular": {"z": twist.angular.z}}
        with suppress(BrokenPipeError):  # the node sees that the far end has gone
            os.write(self._far_end.stdin.fileno(), pickle.dumps((number, fields), protocol=4))

    def _receive(self) -> None:
        with suppress(EOFError, pickle.UnpicklingError, InvalidHandle):
            while True:
                number, fields = pickle.load(self._far_end.stdout)
                publisher = self._publishers[number]
                publisher.publish(_filled(publisher.msg_type(), fields))  # type: ignore[operator]


def _filled(message: Any, fields: dict[str, Any]) -> Any:
    for name, value in fields.items():
        if isinstance(value, dict):
            _filled(getattr(message, name), value)
        else:
            setattr(message, name, value)
    return message
