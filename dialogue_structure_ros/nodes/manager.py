"""Runs the dialogue manager on the ordered utterances and their structure."""

import time

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan

from dialogue_structure_ros.dialogue.utterance import COMMANDER
from dialogue_structure_ros.manager.inbox import Inbox
from dialogue_structure_ros.manager.lines import Line
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.msg import Structure, Turn, Utterance
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.world.site_file import load_site


class ManagerNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("manager")
        self._settings = settings = declared(self, ManagerSettings())
        site = load_site(optional_path(settings.site))
        self._manager = Manager(settings, site, Replies(optional_path(settings.replies)))
        self._inbox = Inbox()
        self._run = ""
        self._heard = 0
        self._doubt = ""
        self._navigator_was_lost = False
        self._turns = self.create_publisher(Turn, topics.TURNS, topics.DIALOGUE)
        self._diagnostics = self.create_publisher(DiagnosticArray, topics.DIAGNOSTICS, 10)
        self.create_subscription(Utterance, topics.UTTERANCES, self._on_utterance, topics.DIALOGUE)
        self.create_subscription(Structure, topics.STRUCTURE, self._on_structure, topics.DIALOGUE)
        self.create_subscription(Odometry, topics.ODOMETRY, self._on_odometry, topics.SENSOR)
        self.create_subscription(LaserScan, topics.SCAN, self._on_scan, topics.SENSOR)
        self.create_timer(0.2, self._tick)
        self.create_timer(1.0, self._publish_diagnostics)
        self._peers = Peers(self, self._lose)

    def _follow(self, run: str) -> None:
        if run != self._run:
            self._run, self._inbox, self._heard = run, Inbox(), 0
            self._say(self._manager.start_afresh())

    def _on_utterance(self, message: Utterance) -> None:
        self._follow(message.run)
        if message.key:
            self._manager.right_floor.note_id(message.key, str(message.id))
        self._inbox.add_utterance(conversions.utterance(message), time.monotonic())
        self._hear_what_is_ready()

    def _on_structure(self, message: Structure) -> None:
        self._follow(message.run)
        self._inbox.add_structure(str(message.id), conversions.structure(message))
        self._hear_what_is_ready()

    def _hear_what_is_ready(self) -> None:
        self._inbox.parser_is_up = self._peers.linked("structure")
        while ready := self._inbox.take(time.monotonic()):
            said, structure = ready
            if self._settings.automatic_navigator:
                self._manager.right_floor.has_contact = self._can_reach_navigator()
            if said.stream == COMMANDER:
                self._heard = int(said.id)
            if structure:
                self._doubt = "" if self._manager.trusts(structure) else said.id
            self._say(self._manager.hear(said, structure, time.monotonic()), even_nothing=True)

    def _can_reach_navigator(self) -> bool:
        """The floors node checked its link before it let anyone speak; our news of that may lag."""
        if self._navigator_was_lost:
            return self._peers.linked("navigator", "floors")
        return self._peers.instance_of("navigator") is not None

    def _say(self, lines: list[Line], even_nothing: bool = False) -> None:
        if lines or even_nothing:
            turn = Turn(
                run=self._run,
                lines=[conversions.line_message(line) for line in lines],
                last_key=self._manager.outbox.last_key,
                heard=self._heard,
                busy=self._manager.is_busy,
            )
            self._turns.publish(turn)

    def _on_odometry(self, message: Odometry) -> None:
        if pose := conversions.pose(message):
            self._manager.surroundings.add_odometry(conversions.seconds(message.header.stamp), pose)

    def _on_scan(self, message: LaserScan) -> None:
        self._manager.surroundings.add_scan(conversions.scan(message))

    def _tick(self) -> None:
        if self._peers.linked("floors"):
            self._follow(self._peers.instance_of("floors") or "")
        self._hear_what_is_ready()
        was_busy = self._manager.is_busy
        lines = self._manager.tick(time.monotonic())
        self._say(lines, even_nothing=was_busy != self._manager.is_busy)

    def _lose(self, name: str) -> None:
        if name == "navigator":
            self._navigator_was_lost = True
            self._say(self._manager.lose_navigator(), even_nothing=True)

    def _publish_diagnostics(self) -> None:
        status = DiagnosticStatus(
            name=f"{self.get_fully_qualified_name()}: structure", message="OK"
        )
        if not self._peers.linked("structure"):
            status.level = DiagnosticStatus.ERROR
            status.message = "The structure node is down. Doubtful follow-ups are read back."
        elif self._doubt:
            status.level = DiagnosticStatus.WARN
            status.message = f"Unsure of the structure of utterance {self._doubt}; it was not used."
        report = DiagnosticArray(status=[status])
        report.header.stamp = self.get_clock().now().to_msg()
        self._diagnostics.publish(report)
