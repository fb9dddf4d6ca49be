"""One line of a node's health, published on /diagnostics once a second."""

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode


def of_team(node: LeanNode, report: DiagnosticArray) -> list[DiagnosticStatus]:
    """Every team publishes on the one topic."""
    return [each for each in report.status if each.name.rpartition("/")[0] == node.get_namespace()]


class Diagnostics:
    def __init__(self, node: LeanNode, subject: str) -> None:
        self._status = DiagnosticStatus(name=f"{node.get_fully_qualified_name()}: {subject}")
        self.set()
        publisher = node.create_publisher(DiagnosticArray, topics.DIAGNOSTICS, 10)
        node.every(
            1.0,
            lambda: publisher.publish(DiagnosticArray(header=node.header(), status=[self._status])),
        )

    def set(self, level: bytes = DiagnosticStatus.OK, message: str = "OK") -> None:
        self._status.level, self._status.message = level, message
