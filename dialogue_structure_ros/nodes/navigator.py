"""Runs the automatic navigator on a robot's topics."""

import io
import time

from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.logging import get_logger
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CompressedImage, Image, LaserScan
from std_msgs.msg import String

from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import Velocity
from dialogue_structure_ros.world.site_file import load_site


class NavigatorNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("navigator")
        settings = declared(self, NavigatorSettings())
        site = load_site(optional_path(settings.site))
        self._navigator = Navigator(settings, site, Outputs(self._drive, self._say))
        self._log = get_logger(self.get_name())
        self._velocity = self.create_publisher(Twist, topics.CMD_VEL, 10)
        self._reports = self.create_publisher(String, topics.NAVIGATOR_TEXT, topics.DIALOGUE)
        self._pictures = self.create_publisher(CompressedImage, topics.PICTURE, 20)
        self.create_subscription(String, topics.TO_NAVIGATOR, self._on_line, topics.DIALOGUE)
        self.create_subscription(Odometry, topics.ODOMETRY, self._on_odometry, topics.SENSOR)
        self.create_subscription(LaserScan, topics.SCAN, self._on_scan, topics.SENSOR)
        # Raw, so that the many frames that nobody asked for are never decoded.
        self.create_subscription(Image, topics.CAMERA, self._on_frame, topics.SENSOR, raw=True)
        self.create_timer(0.2, lambda: self._navigator.watch(time.monotonic()))
        self._peers = Peers(self, self._lose)

    def destroy_node(self) -> None:
        self._navigator.halt()
        time.sleep(0.05)  # a message is lost if its publisher goes at once
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _drive(self, velocity: Velocity) -> None:
        message = Twist()
        message.linear.x, message.angular.z = float(velocity.linear), float(velocity.angular)
        self._velocity.publish(message)

    def _say(self, text: str) -> None:
        self._reports.publish(String(data=text))

    def _on_line(self, message: String) -> None:
        self._navigator.hear(message.data, time.monotonic())

    def _on_odometry(self, message: Odometry) -> None:
        if pose := conversions.pose(message):
            stamp = conversions.seconds(message.header.stamp)
            self._navigator.on_odometry(stamp, pose, time.monotonic())

    def _on_scan(self, message: LaserScan) -> None:
        self._navigator.senses.scan = conversions.scan(message)

    def _on_frame(self, serialised: bytes) -> None:
        if not self._navigator.wants_picture(float("inf")):
            return
        frame = deserialize_message(serialised, Image)
        if not self._navigator.wants_picture(conversions.seconds(frame.header.stamp)):
            return
        encoded = io.BytesIO()
        try:
            conversions.picture(frame).save(encoded, "JPEG", quality=92)
        except ValueError as error:
            self._log.warning(f"Dropped a camera frame: {error}", throttle_duration_sec=5)
            return
        picture = CompressedImage(header=frame.header, format="jpeg")
        picture.data.frombytes(encoded.getvalue())
        self._pictures.publish(picture)
        self._navigator.picture_sent(time.monotonic())

    def _lose(self, name: str) -> None:
        """Without either of these, a "stop" could not reach the robot."""
        if name in ("floors", "manager") and self._navigator.is_busy:
            self._navigator.fail("I lost contact with the dialogue manager")
