"""Watches a running graph for `mfd doctor`. It publishes nothing."""

import time
from collections.abc import Iterator
from functools import partial

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus

from dialogue_structure_ros.faults import Finding, Severity
from dialogue_structure_ros.msg import Heartbeat
from dialogue_structure_ros.nodes import diagnostics, topics
from dialogue_structure_ros.nodes.base import LeanNode, message_type
from dialogue_structure_ros.nodes.mismatches import mismatches
from dialogue_structure_ros.nodes.wheels import COMMAND_TYPES
from dialogue_structure_ros.recording.messages import Message, time_of

_SENSORS = {
    "nav_msgs/msg/Odometry": topics.ODOMETRY,
    "sensor_msgs/msg/LaserScan": topics.SCAN,
    "sensor_msgs/msg/Image": topics.CAMERA,
}
_WHEELS = set(COMMAND_TYPES)
_SKEW = 1.0


class DoctorNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("doctor")
        self.clock_leads: dict[str, float] = {}
        """For each node that is up, how far its machine's clock is ahead of this one's."""
        self._stamp_leads: dict[str, float] = {}
        self._odometry_time = 0.0
        self._sensors: dict[str, str] = {}
        self._statuses: dict[str, DiagnosticStatus] = {}
        self.create_subscription(Heartbeat, topics.HEARTBEAT, self._on_heartbeat, topics.PULSE)
        self.create_subscription(DiagnosticArray, topics.DIAGNOSTICS, self._on_diagnostics, 50)
        self.every(0.2, self._follow_sensors)

    @property
    def _driver(self) -> str | None:
        return next((name for name in ("navigator", "driver") if name in self.clock_leads), None)

    def _on_heartbeat(self, heartbeat: Heartbeat) -> None:
        self.clock_leads[heartbeat.node] = heartbeat.wall_time - time.time()

    def _on_diagnostics(self, report: DiagnosticArray) -> None:
        self._statuses |= {status.name: status for status in diagnostics.of_team(self, report)}

    def _on_reading(self, topic: str, message: Message) -> None:
        stamp = time_of(message)
        if _SENSORS[self._sensors[topic]] == topics.ODOMETRY:
            self._odometry_time = stamp
        self._stamp_leads[topic] = stamp - (self._odometry_time or stamp)

    def _used_by(self, name: str, as_publisher: bool) -> dict[str, list[str]]:
        """Their real names, after any remapping."""
        if (name, self.get_namespace()) not in self.get_node_names_and_namespaces():
            return {}
        ask = (
            self.get_publisher_names_and_types_by_node
            if as_publisher
            else self.get_subscriber_names_and_types_by_node
        )
        return dict(ask(name, self.get_namespace()))

    def _follow_sensors(self) -> None:
        for topic, (kind, *_) in self._used_by(self._driver or "", as_publisher=False).items():
            if kind in _SENSORS and topic not in self._sensors:
                self._sensors[topic], on_reading = kind, partial(self._on_reading, topic)
                self.create_subscription(message_type(kind), topic, on_reading, topics.SENSOR)

    def findings(self) -> Iterator[Finding]:
        yield Finding(
            Severity.OK, f"Up in {self.get_namespace()}: {', '.join(sorted(self.clock_leads))}"
        )
        for fault in (*self._absent(), *self._mismatched(), *self._silent(), *self._skewed()):
            yield Finding(Severity.FAULT, fault)
        for status in self._statuses.values():
            if status.level != DiagnosticStatus.OK:
                is_error = status.level == DiagnosticStatus.ERROR
                yield Finding(Severity.FAULT if is_error else Severity.NOTE, status.message)

    def _absent(self) -> Iterator[str]:
        needed = ("floors", "structure", "manager", self._driver or "navigator")
        if "shadow" not in self.clock_leads:
            for name in (name for name in needed if name not in self.clock_leads):
                yield (
                    f"The {name} node is not heard. See the launcher's output. On a split team,"
                    " give both machines one ROS_DOMAIN_ID and namespace, and let UDP through."
                )

    def _mismatched(self) -> Iterator[str]:
        used = {t for n in self.clock_leads for way in (True, False) for t in self._used_by(n, way)}
        for topic in sorted(used):
            yield from (each for each in mismatches(self, topic) if "/doctor " not in each)

    def _silent(self) -> Iterator[str]:
        for topic, kind in self._sensors.items():
            if not self.count_publishers(topic):
                others = self._topics_of({kind}, is_published=True)
                yield f"Nothing publishes {topic}. {_cure(_SENSORS[kind], others)}"
            elif topic not in self._stamp_leads:
                yield f"{topic} has a publisher, but is silent. Check its driver, or unpause it."
        for topic, kinds in self._used_by(self._driver or "", as_publisher=True).items():
            if _WHEELS.intersection(kinds) and not self.count_subscribers(topic):
                others = self._topics_of(_WHEELS, is_published=False)
                yield f"Nothing takes {topic}. {_cure(topics.CMD_VEL, others)}"

    def _topics_of(self, kinds: set[str], is_published: bool) -> list[str]:
        count = self.count_publishers if is_published else self.count_subscribers
        known = self.get_topic_names_and_types()
        return [topic for topic, types in known if kinds.intersection(types) and count(topic)]

    def _skewed(self) -> Iterator[str]:
        for topic, lead in self._stamp_leads.items():
            if abs(lead) > _SKEW:
                yield f"{topic} is stamped {lead:+.1f} s from the odometry. Put both on one clock."
        if apart := {name: lead for name, lead in self.clock_leads.items() if abs(lead) > _SKEW}:
            yield (
                f"The clock of the machine that runs {', '.join(apart)} is"
                f" {max(apart.values(), key=abs):+.1f} s from this one's. Run chrony on both."
            )


def _cure(name: str, others: list[str]) -> str:
    if others:
        return f"Try {' or '.join(f'remap:={name}={topic}' for topic in others[:3])}"
    return "Start the robot's driver; if it runs on another machine, add network:=open."
