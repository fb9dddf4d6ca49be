"""TF, where tf2_msgs is installed. The ROS wheels do not have it."""

from geometry_msgs.msg import TransformStamped
from nav_msgs.msg import Odometry
from rclpy.qos import DurabilityPolicy, QoSProfile

from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.recording.messages import Message
from dialogue_structure_ros.sim import camera
from dialogue_structure_ros.world.frames import Frames

try:
    from tf2_msgs.msg import TFMessage
except ImportError:
    TFMessage = None

_EVERY_STATIC = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)


def listen(node: LeanNode, frames: Frames, is_static: bool) -> None:
    def add(message: Message) -> None:
        for each in message.transforms:
            p, q = each.transform.translation, each.transform.rotation
            parent, child = each.header.frame_id, each.child_frame_id
            frames.add(parent, child, (p.x, p.y, p.z), (q.x, q.y, q.z, q.w))

    if TFMessage and is_static:
        node.create_subscription(TFMessage, topics.TF_STATIC, add, _EVERY_STATIC)
    elif TFMessage:
        node.create_subscription(TFMessage, topics.TF, add, topics.EVERY_READING)


class SimulatedFrames:
    """A real robot publishes its own."""

    def __init__(self, node: LeanNode) -> None:
        self._moving = TFMessage and node.create_publisher(TFMessage, topics.TF, 100)
        if TFMessage:
            lens = TransformStamped(child_frame_id="camera")
            lens.header.frame_id = "base_link"
            lens.transform.translation.z = camera.MOUNT_HEIGHT
            fixed = node.create_publisher(TFMessage, topics.TF_STATIC, topics.LATEST)
            fixed.publish(TFMessage(transforms=[lens]))

    def follow(self, odometry: Odometry) -> None:
        if self._moving:
            pose = odometry.pose.pose
            body = TransformStamped(header=odometry.header, child_frame_id=odometry.child_frame_id)
            shift, body.transform.rotation = body.transform.translation, pose.orientation
            shift.x, shift.y, shift.z = pose.position.x, pose.position.y, pose.position.z
            self._moving.publish(TFMessage(transforms=[body]))
