"""Velocity commands, in whichever type the robot takes."""

from geometry_msgs.msg import Twist, TwistStamped
from rclpy.event_handler import PublisherEventCallbacks
from rclpy.publisher import Publisher

from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.world.pose import Velocity

COMMAND_TYPES = {"geometry_msgs/msg/TwistStamped": TwistStamped, "geometry_msgs/msg/Twist": Twist}


class Wheels:
    def __init__(self, node: LeanNode) -> None:
        self.frame = ""
        self.fault = ""
        self._node, self._type = node, Twist
        self._publisher = self._advertise()
        node.every(0.5, self._follow_subscribers)

    def drive(self, velocity: Velocity) -> None:
        message = twist = Twist()
        twist.linear.x, twist.angular.z = float(velocity.linear), float(velocity.angular)
        if self._type is TwistStamped:
            message = TwistStamped(header=self._node.header(), twist=twist)
            message.header.frame_id = self.frame
        self._publisher.publish(message)

    def _advertise(self) -> Publisher:
        """With no event handlers, by which the executor would keep it alive once it is replaced."""
        no_events = PublisherEventCallbacks(use_default_callbacks=False)
        return self._node.create_publisher(
            self._type, topics.CMD_VEL, 10, event_callbacks=no_events
        )

    def _follow_subscribers(self) -> None:
        """Stamped wins a tie, since a tool such as `ros2 topic echo` may have copied our Twist."""
        topic = self._publisher.topic_name
        taken = {each.topic_type for each in self._node.get_subscriptions_info_by_topic(topic)}
        wanted = next((kind for name, kind in COMMAND_TYPES.items() if name in taken), None)
        self.fault = "" if wanted else f"Nothing takes Twist or TwistStamped on {topic}."
        if wanted and wanted is not self._type:
            self._node.destroy_publisher(self._publisher)  # DDS allows a process one type a topic
            self._type = wanted
            self._publisher = self._advertise()
