"""The graph's nodes as child processes, with one more node in this process."""

import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from rclpy.node import Node

from dialogue_structure_ros.graph.description import Graph
from dialogue_structure_ros.graph.supervisor import Supervisor
from dialogue_structure_ros.nodes.base import SPIN_SECONDS, Spin, WaitUntil, spinning
from dialogue_structure_ros.signals import Interruption


class RunInterruptedError(Exception):
    pass


def joined[N: Node](
    graph: Graph, make_node: Callable[[], N]
) -> AbstractContextManager[tuple[N, Spin]]:
    """A node in this process, with the graph's namespace and network settings."""
    for name in os.environ.keys() - graph.environment.keys():
        del os.environ[name]
    os.environ.update(graph.environment)
    return spinning(make_node, ["--ros-args", "-r", f"__ns:=/{graph.namespace}"])


@contextmanager
def running[N: Node](
    graph: Graph,
    make_node: Callable[[], N],
    report: Callable[[str], None],
    interruption: Interruption,
) -> Iterator[tuple[N, WaitUntil]]:
    """The wait raises RunInterruptedError on a signal, and GraphFailedError if a node gives up."""
    with Supervisor(graph, report) as supervisor, joined(graph, make_node) as (node, spin):

        def wait_until(condition: Callable[[], bool]) -> None:
            while not condition():
                if interruption.happened:
                    raise RunInterruptedError
                supervisor.tend()
                spin(SPIN_SECONDS)

        yield node, wait_until
