"""Which other nodes are up and connected to this one."""

import time
import uuid
from collections.abc import Callable

from dialogue_structure_ros.msg import Heartbeat
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode

_PERIOD = 0.25
_TIMEOUT = 2.0


class Peers:
    """Create it after the node's other publishers and subscriptions.

    DDS announces endpoints in the order of their creation. So once two nodes hear each other's
    heartbeats, all their earlier endpoints are matched both ways, and no message will be lost.
    `on_lost` gets the name of a node that has fallen silent or restarted.
    """

    def __init__(self, node: LeanNode, on_lost: Callable[[str], None] = lambda _: None) -> None:
        self.instance = uuid.uuid4().hex[:12]
        self._name, self._on_lost = node.get_name(), on_lost
        self._latest: dict[str, tuple[Heartbeat, float]] = {}
        self._checked_at = time.monotonic()
        self._publisher = node.create_publisher(Heartbeat, topics.HEARTBEAT, 20)
        node.create_subscription(Heartbeat, topics.HEARTBEAT, self._hear, 20)
        node.every(_PERIOD, self._check)

    def instance_of(self, name: str) -> str | None:
        return str(self._latest[name][0].instance) if name in self._latest else None

    def linked(self, one: str, other: str | None = None) -> bool:
        """Whether two nodes hear each other. `other` is this node unless it is given."""
        a, b = (self._heartbeat_of(name) for name in (one, other or self._name))
        return a is not None and b is not None and a.instance in b.hears and b.instance in a.hears

    def _heartbeat_of(self, name: str) -> Heartbeat | None:
        if name == self._name:
            hears = [heartbeat.instance for heartbeat, _ in self._latest.values()]
            return Heartbeat(node=name, instance=self.instance, hears=hears)
        return self._latest[name][0] if name in self._latest else None

    def _hear(self, heartbeat: Heartbeat) -> None:
        if heartbeat.node == self._name:
            return
        earlier = self._heartbeat_of(heartbeat.node)
        if earlier and earlier.instance != heartbeat.instance:
            self._on_lost(heartbeat.node)
        self._latest[heartbeat.node] = (heartbeat, time.monotonic())

    def _check(self) -> None:
        now = time.monotonic()
        # If this process was itself held up, the others' heartbeats are waiting to be read.
        was_held_up, self._checked_at = now - self._checked_at > _TIMEOUT / 2, now
        for name, (heartbeat, heard_at) in list(self._latest.items()):
            if was_held_up:
                self._latest[name] = (heartbeat, now)
            elif now - heard_at > _TIMEOUT:
                del self._latest[name]
                self._on_lost(name)
        self._publisher.publish(self._heartbeat_of(self._name))
