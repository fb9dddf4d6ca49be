"""Which other nodes are up and connected to this one."""

import time
import uuid
from collections.abc import Callable

from dialogue_structure_ros.msg import Heartbeat
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode

_PERIOD = 0.25
TIMEOUT = 2.0


class Peers:
    """Create it after the node's other publishers and subscriptions.

    DDS announces endpoints in the order of their creation. So once two nodes hear each other's
    heartbeats, all their earlier endpoints are matched both ways, and no message will be lost.
    `on_lost` gets the name of a node that has fallen silent or restarted. The node that is
    named in `for_good` is then not heard again until it renews itself.
    """

    def __init__(
        self, node: LeanNode, on_lost: Callable[[str], None] = lambda _: None, for_good: str = ""
    ) -> None:
        self.instance = _new_instance()
        self._name, self._on_lost = node.get_name(), on_lost
        self._latest: dict[str, tuple[Heartbeat, float]] = {}
        self._for_good, self._given_up = for_good, ""
        self._checked_at = self._beaten_at = time.monotonic()
        self._publisher = node.create_publisher(Heartbeat, topics.HEARTBEAT, topics.PULSE)
        node.create_subscription(Heartbeat, topics.HEARTBEAT, self._hear, topics.PULSE)
        node.every(_PERIOD, self._check)

    def instance_of(self, name: str) -> str | None:
        return str(latest.instance) if (latest := self.latest_from(name)) else None

    def latest_from(self, name: str) -> Heartbeat | None:
        return self._latest[name][0] if name in self._latest else None

    def renew(self) -> None:
        """From now on, the others take this node to have restarted."""
        self.instance = _new_instance()
        self._beat()

    def linked(self, one: str, other: str | None = None) -> bool:
        """Whether two nodes hear each other. `other` is this node unless it is given."""
        if (a := self.latest_from(one)) is None:
            return False
        if other is None:
            return self.instance in a.hears
        b = self.latest_from(other)
        return b is not None and a.instance in b.hears and b.instance in a.hears

    def keep_alive(self) -> None:
        """Call it amid a backlog, which holds up the timer. A node that a stop has to pass through
        must not: when that falls behind, the robot should halt.
        """
        if time.monotonic() - self._beaten_at > 2 * _PERIOD:
            self._beat()

    def _beat(self) -> None:
        self._beaten_at = time.monotonic()
        heartbeat = Heartbeat(
            node=self._name,
            instance=self.instance,
            hears=[each.instance for each, _ in self._latest.values()],
            steady_time=time.monotonic(),
            wall_time=time.time(),
        )
        self._publisher.publish(heartbeat)

    def _hear(self, heartbeat: Heartbeat) -> None:
        if heartbeat.node == self._name or heartbeat.instance == self._given_up:
            return
        earlier = self.instance_of(heartbeat.node)
        if earlier not in (None, heartbeat.instance):
            del self._latest[heartbeat.node]
            self._on_lost(heartbeat.node)
        self._latest[heartbeat.node] = (heartbeat, time.monotonic())
        if earlier != heartbeat.instance:
            self._beat()  # a newcomer need not wait for the next one

    def _check(self) -> None:
        now = time.monotonic()
        # If this process was itself held up, the others' heartbeats are waiting to be read.
        was_held_up, self._checked_at = now - self._checked_at > TIMEOUT / 2, now
        for name, (heartbeat, heard_at) in list(self._latest.items()):
            if was_held_up:
                self._latest[name] = (heartbeat, now)
            elif now - heard_at > TIMEOUT:
                del self._latest[name]
                self._given_up = heartbeat.instance if name == self._for_good else self._given_up
                self._on_lost(name)
        self._beat()


def _new_instance() -> str:
    return uuid.uuid4().hex[:12]
