"""Why a topic's publishers and subscribers cannot hear each other."""

from collections.abc import Iterator
from itertools import groupby

from rclpy.node import Node
from rclpy.qos import QoSCompatibility, qos_check_compatible
from rclpy.topic_endpoint_info import TopicEndpointInfo


def _name(endpoint: TopicEndpointInfo) -> str:
    return f"{endpoint.node_namespace.rstrip('/')}/{endpoint.node_name}"


def _mismatch(topic: str, publisher: TopicEndpointInfo, subscriber: TopicEndpointInfo) -> str:
    sender, taker = _name(publisher), _name(subscriber)
    if publisher.topic_type != subscriber.topic_type:
        return (
            f"{sender} publishes {topic} as {publisher.topic_type}, but {taker} takes"
            f" {subscriber.topic_type}. Give both one type, or remap one of them."
        )
    verdict, reason = qos_check_compatible(publisher.qos_profile, subscriber.qos_profile)
    if verdict == QoSCompatibility.ERROR:
        cause = reason.removeprefix("ERROR: ").partition(";")[0].lower()
        return f"{taker} cannot hear {sender} on {topic}: {cause}. Change the publisher's QoS."
    return ""


def mismatches(node: Node, topic: str) -> Iterator[str]:
    """A node with several subscriptions needs only one that fits."""
    subscribers = sorted(node.get_subscriptions_info_by_topic(topic), key=_name)
    for publisher in node.get_publishers_info_by_topic(topic):
        for _, own in groupby(subscribers, _name):
            if all(faults := [_mismatch(topic, publisher, each) for each in own]):
                yield faults[0]
