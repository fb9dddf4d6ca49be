"""Runs the dialogue manager on the ordered utterances and their structure."""

import time

from diagnostic_msgs.msg import DiagnosticStatus
from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER, TO_COMMANDER
from dialogue_structure_ros.manager.desk import Desk, Proposal
from dialogue_structure_ros.manager.inbox import Inbox
from dialogue_structure_ros.manager.lines import Line
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.nodes import manager_messages, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import MODES, ManagerSettings
from dialogue_structure_ros.world.site_file import load_site


class ManagerNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("manager")
        settings = declared(self, ManagerSettings())
        site = load_site(optional_path(settings.site))
        self._manager = Manager(settings, site, Replies(optional_path(settings.replies)))
        self._desk = Desk(self._manager, settings.mode)
        self._inbox = Inbox()
        self._key_of: dict[str, int] = {}
        self._run = self._doubt = ""
        self._turn, self._listeners = msg.Turn(), 0
        self._unsaid: dict[int, Line] = {}
        # Where it is local, the floors node waits for the navigator before anyone can speak.
        self._manager.right_floor.has_contact = not (
            settings.is_split and settings.automatic_navigator
        )
        self._turns = self.create_publisher(msg.Turn, topics.TURNS, topics.DIALOGUE)
        self._proposals = self.create_publisher(msg.Proposal, topics.PROPOSALS, topics.DIALOGUE)
        self._choices = self.create_publisher(msg.Choice, topics.CHOICES, topics.DIALOGUE)
        self._desk_state = self.create_publisher(msg.Desk, topics.DESK, topics.LATEST)
        self._diagnostics = Diagnostics(self, "structure")
        listen = self.create_subscription
        listen(String, topics.WIZARD_MODE, self._on_mode, topics.LATEST)
        listen(msg.Choice, topics.WIZARD_CHOICE, self._on_choice, topics.DIALOGUE)
        listen(msg.Utterance, topics.UTTERANCES, self._on_utterance, topics.DIALOGUE)
        listen(msg.Structure, topics.STRUCTURE, self._on_structure, topics.DIALOGUE)
        listen(msg.Situation, topics.SITUATION, self._on_situation, 1)
        self.watch_sensor(Odometry, topics.ODOMETRY, self._on_odometry)
        self.watch_sensor(LaserScan, topics.SCAN, self._on_scan)
        listen(msg.Mount, topics.LIDAR_MOUNT, self._on_mount, topics.LATEST)
        self.every(0.2, self._tick)
        self._peers = Peers(self, self._lose, for_good="navigator")
        self._publish_desk()

    def _follows(self, run: str) -> bool:
        """False for a straggler from a run that is over, and for a bag's own utterances."""
        (floors, _, number), (was, _, last) = run.partition("-"), self._run.partition("-")
        is_later = floors != was or (len(number), number) > (len(last), last)
        if floors == self._peers.instance_of("floors") and is_later:
            self._run, self._inbox, self._key_of = run, Inbox(), {}
            unsaid, self._unsaid = list(self._unsaid.values()), {}
            self._desk.start_afresh()
            if floors == was:  # a new trial, or the clock has jumped back
                self._manager.forget()
            else:  # these went to a floors node that had died
                self._desk.say_again(unsaid)
            names = map(self.resolve_topic_name, (topics.UTTERANCES, topics.TO_COMMANDER))
            self._listeners = sum(map(self.count_subscribers, names))
            self._publish(heard=0)
        return run == self._run

    def _on_utterance(self, message: msg.Utterance) -> None:
        if self._follows(message.run):
            if message.key:
                self._key_of[str(message.id)] = message.key
                self._unsaid.pop(message.key, None)
            said = messages.utterance(message)
            self._inbox.add_utterance(said, time.monotonic(), needs_structure=not message.key)
            self._hear_what_is_ready()

    def _on_structure(self, message: msg.Structure) -> None:
        if self._follows(message.run):
            self._inbox.add_structure(str(message.id), messages.structure(message))
            self._hear_what_is_ready()

    def _hear_what_is_ready(self) -> None:
        self._inbox.parser_is_up = self._peers.linked("structure")
        while ready := self._inbox.take(time.monotonic()):
            said, structure = ready
            if key := self._key_of.pop(said.id, 0):
                self._manager.right_floor.note_id(key, said.id)
                continue
            if structure:
                self._doubt = "" if self._manager.trusts(structure) else said.id
            self._desk.hear(said, structure, self.dialogue_time())
            self._publish(heard=int(said.id) if said.stream == COMMANDER else None)

    def _on_mode(self, message: String) -> None:
        if message.data in MODES and message.data != self._desk.mode:
            self._desk.switch(message.data)
            self._publish()
            self._publish_desk()

    def _on_choice(self, choice: msg.Choice) -> None:
        if choice.run == self._run:
            self._desk.decide(choice.proposal, [(line.stream, line.text) for line in choice.lines])
            self._publish()

    def _publish(self, heard: int | None = None) -> None:
        outcome, last = self._desk.take(), self._turn
        if outcome.lines or heard is not None or last.busy != self._desk.is_busy:
            self._turn = msg.Turn(
                run=self._run,
                lines=[manager_messages.line_message(line) for line in outcome.lines],
                last_key=next((e.key for e in outcome.lines[::-1] if e.key), last.last_key),
                heard=last.heard if heard is None else heard,
                busy=self._desk.is_busy,
                listeners=self._listeners,
            )
            self._turns.publish(self._turn)
            for line in outcome.lines:
                if line.key and line.stream == TO_COMMANDER and line.relation in (None, "ack-cant"):
                    self._unsaid[line.key] = line
        for proposal in outcome.proposals:
            self._proposals.publish(self._proposal_message(proposal))
        for choice in outcome.choices:
            self._choices.publish(manager_messages.choice_message(choice, self.header(), self._run))
        if outcome.choices or (outcome.proposals and self._desk.waiting):
            self._publish_desk()

    def _proposal_message(self, proposal: Proposal) -> msg.Proposal:
        return manager_messages.proposal_message(proposal, self.header(), self._run)

    def _publish_desk(self) -> None:
        waiting = [self._proposal_message(each) for each in self._desk.waiting]
        state = msg.Desk(header=self.header(), mode=self._desk.mode, waiting=waiting)
        self._desk_state.publish(state)

    def _on_situation(self, message: msg.Situation) -> None:
        self._desk.note_situation(messages.situation(message), self.dialogue_time())

    def _on_odometry(self, message: Odometry) -> None:
        if pose := messages.pose(message):
            self._manager.surroundings.add_odometry(messages.time_of(message), pose)

    def _on_scan(self, message: LaserScan) -> None:
        self._manager.surroundings.add_scan(messages.scan(message))

    def _on_mount(self, message: msg.Mount) -> None:
        self._manager.surroundings.set_mount(messages.mount(message))

    def _tick(self) -> None:
        if self._peers.linked("floors"):
            self._follows(self._peers.instance_of("floors") or "")
        linked, is_away = self._peers.linked, not self._manager.right_floor.has_contact
        if is_away and linked("navigator") and linked("navigator", "floors"):
            self._desk.regain_navigator()
        self._hear_what_is_ready()
        self._desk.tick(self.dialogue_time())
        self._check_structure()
        self._publish()

    def _lose(self, name: str) -> None:
        if name == "navigator" and self._manager.right_floor.has_contact:
            self._desk.lose_navigator()
            self._publish()

    def _check_structure(self) -> None:
        if not self._peers.linked("structure"):
            text = "The structure node is down. Doubtful follow-ups are read back."
            self._diagnostics.set(DiagnosticStatus.ERROR, text)
        elif self._doubt:
            text = f"Unsure of the structure of utterance {self._doubt}; it was not used."
            self._diagnostics.set(DiagnosticStatus.WARN, text)
        else:
            self._diagnostics.set()
