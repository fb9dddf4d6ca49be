"""The benchmark's floor: two plain rclpy processes that pass a string back and forth.

It prints the median round trip in milliseconds. Its argument is the executor: default or events.
"""

import statistics
import subprocess
import sys
import time

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.experimental import EventsExecutor  # type: ignore[attr-defined]
from std_msgs.msg import String

_TRIPS, _PAUSE = 100, 0.03


def main(kind: str, namespace: str, role: str = "ping") -> None:
    rclpy.init()
    node = rclpy.create_node(role, namespace=namespace)
    executor = EventsExecutor() if kind == "events" else SingleThreadedExecutor()
    executor.add_node(node)
    publisher = node.create_publisher(String, role, 10)
    if role == "pong":
        node.create_subscription(String, "ping", publisher.publish, 10)
        while True:
            executor.spin_once(1)
    came: list[float] = []
    node.create_subscription(String, "pong", lambda _: came.append(time.perf_counter()), 10)
    with subprocess.Popen([sys.executable, *sys.argv, "pong"]) as other:
        times: list[float] = []
        while len(times) < _TRIPS and other.poll() is None:
            came.clear()
            sent = time.perf_counter()
            publisher.publish(String(data="turn left 90 degrees"))
            while time.perf_counter() < sent + _PAUSE:  # as orders come, to a process at rest
                executor.spin_once(_PAUSE)
            times += [1000 * (each - sent) for each in came]
        other.kill()
    executor.shutdown(0)
    print(statistics.median(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
