"""Runs the automatic navigator on a robot's topics."""

import time

from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import String

from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import declared, optional_path
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.robot import RobotNode
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.site_file import load_site


class NavigatorNode(RobotNode):
    def __init__(self) -> None:
        super().__init__("navigator")
        settings = declared(self, NavigatorSettings())
        site = load_site(optional_path(settings.site))
        self._navigator = Navigator(settings, site, Outputs(self.drive, self.say))
        self.create_subscription(String, topics.TO_NAVIGATOR, self._on_line, topics.DIALOGUE)
        self.create_subscription(Odometry, topics.ODOMETRY, self._on_odometry, topics.SENSOR)
        self.create_subscription(LaserScan, topics.SCAN, self._on_scan, topics.SENSOR)
        # Raw, so that the many frames that nobody asked for are never decoded.
        self.create_subscription(Image, topics.CAMERA, self._on_frame, topics.SENSOR, raw=True)
        self.follow_situation(settings, self._navigator.senses)
        self.every(0.2, lambda: self._navigator.watch(time.monotonic()))
        self._peers = Peers(self, self._lose)

    def _on_line(self, message: String) -> None:
        self._navigator.hear(message.data, time.monotonic())

    def _on_odometry(self, message: Odometry) -> None:
        if pose := messages.pose(message):
            stamp = messages.time_of(message)
            self._navigator.on_odometry(stamp, pose, time.monotonic())

    def _on_scan(self, message: LaserScan) -> None:
        self._navigator.senses.scan = messages.scan(message)

    def _on_frame(self, serialised: bytes) -> None:
        if not self._navigator.wants_picture(float("inf")):
            return
        frame = deserialize_message(serialised, Image)
        taken_at = messages.time_of(frame)
        if self._navigator.wants_picture(taken_at) and self.send_picture(frame):
            self._navigator.picture_sent(time.monotonic())

    def _lose(self, name: str) -> None:
        """Without either of these, a "stop" could not reach the robot."""
        if name in ("floors", "manager") and self._navigator.is_busy:
            self._navigator.fail("I lost contact with the dialogue manager")
