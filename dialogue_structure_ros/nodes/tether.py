"""The automatic navigator's link to the dialogue. docs/architecture.md gives the protocol."""

import time

from dialogue_structure_ros.msg import Relay
from dialogue_structure_ros.navigator.navigator import Navigator
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.nodes.peers import TIMEOUT, Peers

_NEEDED = ("floors", "manager")
"""Without either of these, a "stop" could not reach the robot."""


class Tether:
    """It holds the node's `Peers`, so create it last."""

    def __init__(self, node: LeanNode, navigator: Navigator, announces: bool) -> None:
        self._navigator, self._announces = navigator, announces
        self._is_linked, self._hopeful_since = False, time.monotonic()
        self._owed: str | None = None
        self._reports = node.create_publisher(Relay, topics.REPORTS, topics.DIALOGUE)
        node.create_subscription(Relay, topics.ORDERS, self._on_order, topics.DIALOGUE)
        node.every(0.1, self._check)
        self._peers = Peers(node, self._lose)
        self._announce("Waiting for the base side.")

    def say(self, text: str) -> None:
        self._reports.publish(Relay(instance=self._peers.instance, text=text))

    def _on_order(self, order: Relay) -> None:
        now, is_ours = time.monotonic(), order.instance == self._peers.instance
        if is_ours and now - order.steady_time < TIMEOUT and self._hears_all():
            self._navigator.hear(order.text, now)
        elif is_ours or self._navigator.is_busy:
            self._break_off()

    def _hears_all(self) -> bool:
        return all(map(self._peers.instance_of, _NEEDED))

    def _check(self) -> None:
        now, is_linked = time.monotonic(), all(map(self._peers.linked, _NEEDED))
        if is_linked or not self._hears_all():
            self._hopeful_since = now
        if is_linked and not self._is_linked:
            self._is_linked = True
            self._announce("Linked to the base side.")
        elif not is_linked and (self._is_linked or now - self._hopeful_since > 2 * TIMEOUT):
            self._break_off()
        # Any sooner, the floors node could pass it to a manager that has just died.
        if self._owed and is_linked and self._peers.linked(*_NEEDED):
            self.say(self._owed)
            self._owed = None

    def _lose(self, name: str) -> None:
        if name in _NEEDED:
            if self._is_linked:  # the commander is told only that the navigator was lost
                print(f"The navigator no longer hears the {name} node.", flush=True)
            self._break_off()

    def _break_off(self) -> None:
        """A new instance takes no order that was on its way, and the manager drops those."""
        self._owed = self._navigator.cut_off(time.monotonic()) or self._owed
        if self._is_linked:
            self._announce("The link to the base side broke, so the robot has halted.")
        self._is_linked, self._hopeful_since = False, time.monotonic()
        self._peers.renew()

    def _announce(self, text: str) -> None:
        if self._announces:
            print(text, flush=True)
