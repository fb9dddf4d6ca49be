"""Runs Gazebo and its bridge, and halts its robot when commands cease."""

import math
import re
import time

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.msg import Trial
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.gazebo_bridge import start_bridge
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.tf import SimulatedFrames
from dialogue_structure_ros.settings import GazeboSettings
from dialogue_structure_ros.sim.gazebo import install
from dialogue_structure_ros.sim.gazebo.processes import Processes

_COMMAND_LIFETIME = 0.3
_LONGEST_START = 90.0
_WARM_SCANS = 8
"""The first frames take seconds, while shaders compile, and the sensors would seem to stop."""


class GazeboNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("gazebo")
        self._settings = declared(self, GazeboSettings())
        self._processes = Processes(install.find(), self._settings, self.get_namespace())
        self._bridge = start_bridge(self, self._processes)
        self._began, self._commanded_at, self._scans = time.monotonic(), -math.inf, 0
        self._wheels = self.create_publisher(Twist, topics.GUARDED_CMD_VEL, 10)
        self._tf, listen = SimulatedFrames(self), self.create_subscription
        listen(Twist, topics.CMD_VEL, self._on_command, topics.SENSOR)
        listen(Odometry, topics.ODOMETRY, self._tf.follow, topics.SENSOR)
        listen(LaserScan, topics.SCAN, self._on_scan, topics.SENSOR, raw=True)
        listen(Trial, topics.TRIAL, self._on_trial, topics.DIALOGUE)
        self.every(0.05, self._tend)

    def destroy_node(self) -> None:
        self._processes.close()
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _on_command(self, twist: Twist) -> None:
        if math.isfinite(twist.linear.x + twist.angular.z):
            self._commanded_at = time.monotonic()
            self._wheels.publish(twist)

    def _on_scan(self, _: bytes) -> None:
        self._scans += 1
        if self._scans == _WARM_SCANS:
            self._peers = Peers(self)

    def _on_trial(self, trial: Trial) -> None:
        if trial.event == Trial.START and trial.reset_robot:
            self._processes.reset_world()

    def _tend(self) -> None:
        now = time.monotonic()
        if _COMMAND_LIFETIME < now - self._commanded_at < 10 * _COMMAND_LIFETIME:
            self._wheels.publish(Twist())
        if (window := self._processes.window) and window.poll():
            self._processes.window = None
            print(f"Gazebo's window has failed; {install.RENDERING_CURE}.", flush=True)
        has_ended = any(each.poll() is not None for each in (self._processes.server, self._bridge))
        is_warm = self._scans >= _WARM_SCANS
        if self._scans and has_ended:
            self.failure = SystemExit("Gazebo or its bridge has stopped.")
        elif has_ended or (not is_warm and now - self._began > _LONGEST_START):
            self.failure = self._diagnosis()

    def _diagnosis(self) -> InputError:
        log = self._processes.log
        if "No module named" in log:
            cure = "install ros_gz_bridge, or Gazebo's Python bindings for transport and msgs"
            return InputError("sim:=gazebo", f"there is no bridge; {cure}")
        if re.search(r"EGL|OpenGL|GL3|Ogre|OGRE|render", log):
            return InputError("sim:=gazebo", f"Gazebo cannot render; {install.RENDERING_CURE}")
        if errors := re.findall(r"\[(?:Err|error)\]\s*(?:\[.*?\])?(.*)", log):
            return InputError(self._settings.world or "sim:=gazebo", f"Gazebo says: {errors[0]}")
        return InputError(
            "sim:=gazebo", f"Gazebo gives no scan; {install.INSTALL_CURE}. {log[:200]}"
        )
