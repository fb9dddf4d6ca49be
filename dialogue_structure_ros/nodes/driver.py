"""Lets a human navigator drive. It stays with the robot, so that a broken link halts it."""

import time

from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import Empty, String

from dialogue_structure_ros.msg import Drive
from dialogue_structure_ros.navigator.teleop import PERIOD, Teleop
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import declared
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.robot import RobotNode
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.steps import Stop, parse_step

_CAMERA_WAIT = 3.0


class DriverNode(RobotNode):
    def __init__(self) -> None:
        super().__init__("driver")
        settings = declared(self, NavigatorSettings())
        self._teleop = Teleop(settings, self.drive)
        self.follow_situation(settings, self._teleop.senses)
        self._picture_deadline: float | None = None
        self._told = ""
        self._hindrance = self.create_publisher(String, topics.HINDRANCE, topics.LATEST)
        self.create_subscription(Drive, topics.DRIVE, self._on_stick, 1)
        self.create_subscription(Empty, topics.TAKE_PICTURE, self._on_request, 10)
        self.create_subscription(String, topics.TO_NAVIGATOR, self._on_line, topics.DIALOGUE)
        self.create_subscription(Odometry, topics.ODOMETRY, self._on_odometry, topics.SENSOR)
        self.create_subscription(LaserScan, topics.SCAN, self._on_scan, topics.SENSOR)
        self.create_subscription(Image, topics.CAMERA, self._on_frame, topics.SENSOR, raw=True)
        self.every(PERIOD, self._tick)
        self._peers = Peers(self, self._lose)

    def _on_stick(self, stick: Drive) -> None:
        self._teleop.steer(stick.forward, stick.left, time.monotonic())

    def _on_line(self, message: String) -> None:
        if parse_step(message.data) == Stop():
            self._teleop.stop()

    def _on_odometry(self, message: Odometry) -> None:
        if pose := messages.pose(message):
            self._teleop.senses.add_odometry(messages.time_of(message), pose)

    def _on_scan(self, message: LaserScan) -> None:
        self._teleop.senses.scan = messages.scan(message)

    def _on_request(self, _: Empty) -> None:
        self._picture_deadline = time.monotonic() + _CAMERA_WAIT

    def _on_frame(self, serialised: bytes) -> None:
        if self._picture_deadline and self.send_picture(deserialize_message(serialised, Image)):
            self._picture_deadline = None
            self.say("sent")

    def _tick(self) -> None:
        self._teleop.tick(now := time.monotonic())
        if self._teleop.hindrance != self._told:
            self._told = self._teleop.hindrance
            self._hindrance.publish(String(data=self._told))
        if self._picture_deadline and now > self._picture_deadline:
            self._picture_deadline = None
            self.say("I can't do that: I get nothing from my camera")

    def _lose(self, name: str) -> None:
        if name in ("floors", "manager"):
            self._teleop.stop()
