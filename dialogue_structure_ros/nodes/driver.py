"""Lets a human navigator drive. It stays with the robot, so that a broken link halts it."""

import time

from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image
from std_msgs.msg import Empty, String

from dialogue_structure_ros.msg import Drive
from dialogue_structure_ros.navigator.teleop import PERIOD, Teleop
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.robot import RobotNode
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.steps import Stop, parse_step

_CAMERA_WAIT = 3.0


class DriverNode(RobotNode):
    def __init__(self) -> None:
        super().__init__("driver")
        self._teleop = Teleop(self.settings, self.wheels.drive)
        self.attach(self._teleop.guard)
        self._reports = self.create_publisher(String, topics.NAVIGATOR_TEXT, topics.DIALOGUE)
        self._picture_deadline: float | None = None
        self._told = ""
        self._hindrance = self.create_publisher(String, topics.HINDRANCE, topics.LATEST)
        # Best-effort, or the last position of the stick would be delivered after an outage.
        self.create_subscription(Drive, topics.DRIVE, self._on_stick, topics.SENSOR)
        self.create_subscription(Empty, topics.TAKE_PICTURE, self._on_request, 10)
        self.create_subscription(String, topics.TO_NAVIGATOR, self._on_line, topics.DIALOGUE)
        self.every(PERIOD, self._tick)
        self._peers = Peers(self, self._lose)

    def _on_stick(self, stick: Drive) -> None:
        self._teleop.steer(stick.forward, stick.left, time.monotonic())

    def _on_line(self, message: String) -> None:
        if parse_step(message.data) == Stop():
            self._teleop.stop()

    def on_pose(self, stamp: float, pose: Pose) -> None:
        self._teleop.on_odometry(stamp, pose, time.monotonic())

    def _on_request(self, _: Empty) -> None:
        self._picture_deadline = time.monotonic() + _CAMERA_WAIT

    def on_frame(self, serialised: bytes) -> None:
        if self._picture_deadline and self.send_picture(deserialize_message(serialised, Image)):
            self._picture_deadline = None
            self._reports.publish(String(data="sent"))

    def _tick(self) -> None:
        self._teleop.tick(now := time.monotonic())
        if self._teleop.hindrance != self._told:
            self._told = self._teleop.hindrance
            self._hindrance.publish(String(data=self._told))
        if self._picture_deadline and now > self._picture_deadline:
            self._picture_deadline = None
            self._reports.publish(String(data="I can't do that: I get nothing from my camera"))

    def _lose(self, name: str) -> None:
        if name in ("floors", "manager"):
            self._teleop.stop()
