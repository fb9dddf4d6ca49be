"""A subscription whose type and reliability are left to whoever comes to publish."""

from collections.abc import Callable, Mapping
from typing import Any

from rclpy.node import Node
from rclpy.qos import QoSProfile, ReliabilityPolicy
from rclpy.subscription import Subscription

from dialogue_structure_ros.nodes.base import message_type


class LateTopic:
    """`handlers` maps each type that will do, such as std_msgs/msg/String, to its callback."""

    def __init__(
        self, node: Node, topic: str, handlers: Mapping[str, Callable[[Any], None]]
    ) -> None:
        self._node, self._topic, self._handlers = node, node.resolve_topic_name(topic), handlers
        self._subscription: Subscription | None = None
        self._chosen: tuple[str, bool] | None = None

    def look(self) -> str:
        """Call it now and then. Returns why the publishers cannot be heard, if so."""
        publishers = self._node.get_publishers_info_by_topic(self._topic)
        if not publishers:
            return ""
        kind = publishers[0].topic_type
        # Reliable where it can be, since a lost message is a lost syllable.
        is_reliable = all(
            p.qos_profile.reliability == ReliabilityPolicy.RELIABLE for p in publishers
        )
        if kind not in self._handlers:
            return f"{self._topic} is {kind}; it must be {' or '.join(self._handlers)}."
        if (kind, is_reliable) != self._chosen:
            try:
                published = message_type(kind)
            except (ImportError, AttributeError):
                return f"{self._topic} is {kind}, which is not installed here."
            if self._subscription:
                self._node.destroy_subscription(self._subscription)
                self._subscription = self._chosen = None
                return ""  # until the executor lets go of it, the topic cannot change its type
            policy = ReliabilityPolicy.RELIABLE if is_reliable else ReliabilityPolicy.BEST_EFFORT
            quality = QoSProfile(depth=1000, reliability=policy)
            self._subscription = self._node.create_subscription(
                published, self._topic, self._handlers[kind], quality
            )
            self._chosen = (kind, is_reliable)
        return ""
