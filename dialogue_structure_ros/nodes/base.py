"""What every node shares: parameters, and a way to run."""

import importlib
import os
import signal
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import rclpy
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.clock import Clock, ClockType  # type: ignore[attr-defined]
from rclpy.experimental import EventsExecutor  # type: ignore[attr-defined]
from rclpy.node import Node
from rclpy.parameter import Parameter
from rclpy.publisher import Publisher
from rclpy.serialization import deserialize_message
from rclpy.signals import SignalHandlerOptions
from rclpy.timer import Timer
from std_msgs.msg import Header

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.network import own_port
from dialogue_structure_ros.graph.shared_memory import remove_half_made_ports
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.settings import Settings, updated

WaitUntil = Callable[[Callable[[], bool]], None]
Spin = Callable[[float], None]
SPIN_SECONDS = 0.1
_TEARDOWN_SECONDS = 3


class LeanNode(Node):
    """A node without the services for changing parameters, which are fixed at start-up anyway.

    They would treble what a newcomer has to discover, in the 0.1 s that `ros2 topic pub` lives.
    """

    lingers = 0.0
    """How long it goes on after it is told to end, in seconds."""

    def __init__(self, name: str) -> None:
        super().__init__(
            name,
            start_parameter_services=False,
            parameter_overrides=[Parameter("start_type_description_service", value=False)],
        )
        self.failure: BaseException | None = None
        """Set it to end the node from a callback, where raising would log a traceback."""
        self.uses_sim_time = bool(self.get_parameter("use_sim_time").value)
        self._steady_clock = Clock(clock_type=ClockType.STEADY_TIME)

    def every(self, seconds: float, callback: Callable[[], None]) -> Timer:
        """On the machine's clock, so that a paused or looped bag does not stop the heartbeats."""
        return self.create_timer(seconds, callback, clock=self._steady_clock)

    def watch_sensor(
        self, kind: type, topic: str, callback: Callable[[Any], None], raw: bool = False
    ) -> None:
        """Subscribes to a sensor, and skips the readings that this node is too slow for.

        The events executor queues one call for every message, without limit, whatever the topic's
        depth. A stop would wait behind them all. Here it waits for one reading at most.
        """
        newest: deque[bytes] = deque(maxlen=1)

        def handle() -> None:
            try:
                callback(newest.pop() if raw else deserialize_message(newest.pop(), kind))
            except Exception as error:  # rclpy 7.1 would raise a TypeError of its own instead
                self.failure = error

        def keep(serialised: bytes) -> None:
            if not newest:
                self.executor.create_task(handle)  # type: ignore[union-attr]
            newest.append(serialised)

        self.create_subscription(kind, topic, keep, topics.SENSOR, raw=True)

    def dialogue_time(self) -> float:
        if self.uses_sim_time:
            return float(self.get_clock().now().nanoseconds / 1e9)
        return time.monotonic()

    def header(self) -> Header:
        return Header(stamp=self.get_clock().now().to_msg())

    def is_heard_by(self, name: str, publisher: Publisher) -> bool:
        listeners = self.get_subscriptions_info_by_topic(publisher.topic_name)
        return any(listener.node_name == name for listener in listeners)


def declared[S: Settings](node: Node, defaults: S) -> S:
    fixed = ParameterDescriptor(read_only=True, dynamic_typing=True)
    values = {
        name: node.declare_parameter(name, default, fixed).value
        for name, default in asdict(defaults).items()
    }
    try:
        return updated(defaults, values)
    except ValueError as error:
        raise InputError(node.get_name(), error) from error


def message_type(name: str) -> Any:
    """From a name such as std_msgs/msg/String. Raises ImportError or AttributeError."""
    package, _, kind = name.split("/")
    return getattr(importlib.import_module(f"{package}.msg"), kind)


def optional_path(parameter: str) -> Path | None:
    return Path(parameter) if parameter else None


@contextmanager
def spinning[N: Node](make_node: Callable[[], N], arguments: list[str]) -> Iterator[tuple[N, Spin]]:
    """Gives the node, and a call that runs its next callback or returns within so many seconds.

    Signals are left to the caller: rclpy's own handling would shut ROS down before a node could
    tell the robot to stop. The events executor halves both the graph's delay and its idle load.
    """
    os.environ.update(own_port())
    remove_half_made_ports()
    rclpy.init(args=arguments, signal_handler_options=SignalHandlerOptions.NO)
    try:
        node, executor = make_node(), EventsExecutor()
        executor.add_node(node)
        try:
            yield node, executor.spin_once
        finally:
            # Fast DDS 2.14 can spin for ever when a node goes while another is being discovered.
            signal.alarm(_TEARDOWN_SECONDS)
            executor.shutdown(0)  # left to the garbage collector, it can end in a traceback
            node.destroy_node()  # type: ignore[no-untyped-call]
    finally:
        rclpy.shutdown()
        signal.alarm(0)
