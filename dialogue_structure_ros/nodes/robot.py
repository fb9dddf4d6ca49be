"""What both kinds of navigator need of the robot: its wheels, and pictures from its camera."""

import time

from geometry_msgs.msg import Twist
from rclpy.logging import get_logger
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import String

from dialogue_structure_ros.msg import Situation
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.situations import LIFETIME
from dialogue_structure_ros.world.pose import STILL, Velocity
from dialogue_structure_ros.world.senses import Senses


class RobotNode(LeanNode):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._velocity = self.create_publisher(Twist, topics.CMD_VEL, 10)
        self._reports = self.create_publisher(String, topics.NAVIGATOR_TEXT, topics.DIALOGUE)
        self._pictures = self.create_publisher(CompressedImage, topics.PICTURE, 20)

    def follow_situation(self, settings: NavigatorSettings, senses: Senses) -> None:
        """Keeps the speed limit to that of the estimated place, for as long as that is renewed."""
        renewed_at = 0.0

        def on_situation(message: Situation) -> None:
            nonlocal renewed_at
            renewed_at, found = time.monotonic(), messages.situation(message)
            senses.speed_limit = found.speed_limit(settings.place_speeds, settings.max_speed)

        def let_lapse() -> None:
            if time.monotonic() - renewed_at > LIFETIME:
                senses.speed_limit = settings.max_speed

        self.create_subscription(Situation, topics.SITUATION, on_situation, 1)
        self.every(1.0, let_lapse)

    def destroy_node(self) -> None:
        self.drive(STILL)
        time.sleep(0.05)  # a message is lost if its publisher goes at once
        super().destroy_node()  # type: ignore[no-untyped-call]

    def drive(self, velocity: Velocity) -> None:
        message = Twist()
        message.linear.x, message.angular.z = float(velocity.linear), float(velocity.angular)
        self._velocity.publish(message)

    def say(self, text: str) -> None:
        self._reports.publish(String(data=text))

    def send_picture(self, frame: Image) -> bool:
        """Whether the frame was fit to send."""
        picture = CompressedImage(header=frame.header, format="jpeg")
        try:
            picture.data.frombytes(conversions.jpeg(frame, quality=92))
        except ValueError as error:
            log = get_logger(self.get_name())
            log.warning(f"Dropped a camera frame: {error}", throttle_duration_sec=5)
            return False
        self._pictures.publish(picture)
        return True
