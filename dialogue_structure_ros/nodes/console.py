"""Joins the browser consoles to the graph."""

import os
import secrets
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache

from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from nav_msgs.msg import Odometry
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import CompressedImage, Image, LaserScan
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.console.access import ROLES, Access
from dialogue_structure_ros.console.palette import load_palette
from dialogue_structure_ros.console.server import Server
from dialogue_structure_ros.console.views import Views
from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.description import SECRET_VARIABLE
from dialogue_structure_ros.graph.network import claim_port
from dialogue_structure_ros.nodes import conversions, diagnostics, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.outlets import Outlets
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.settings import DOUBTFUL_SPEECH_BELOW, ROBOT_SIDE, ConsoleSettings
from dialogue_structure_ros.world.site_file import load_site

_FAULT_LIFETIME = 3.0


class ConsoleNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("console")
        settings = declared(self, ConsoleSettings())
        settings = replace(settings, port=settings.port or str(claim_port(settings.host, "")))
        access = Access(settings, os.environ.get(SECRET_VARIABLE) or secrets.token_hex())
        site = load_site(optional_path(settings.site))
        palette = load_palette(optional_path(settings.palette), site)
        self._views = views = Views(site, palette, settings.nodes.split())
        self._outlets = Outlets(self)
        self._show = Server(access, views, self._outlets).call
        self._faults: dict[str, tuple[DiagnosticStatus, float]] = {}
        self._is_ready = self._holds_mode = False
        self._unread_bag = optional_path(settings.recording)
        self._restored: dict[str, int] = {}
        self._is_split = settings.is_split
        self._subscribe()
        self.every(0.25, self._check_health)
        self._announcing = self.every(0.05, lambda: self._announce(access))
        self._peers = Peers(self)

    def _announce(self, access: Access) -> None:
        """Not before the other nodes are up, since one of them may yet refuse its input."""
        local = set(self._views.nodes).difference(ROBOT_SIDE if self._is_split else ())
        if all(map(self._peers.instance_of, local)):
            self._announcing.cancel()
            print("\n".join(f"{role:<13}{access.link(role)}" for role in ROLES), flush=True)

    def _subscribe(self) -> None:
        listen = self.create_subscription
        for kind, topic, callback in (
            (msg.Trial, topics.TRIAL, self._on_trial),
            (msg.Utterance, topics.UTTERANCES, self._on_utterance),
            (msg.Structure, topics.STRUCTURE, self._on_structure),
            (msg.Correction, topics.CORRECTIONS, self._on_correction),
        ):
            listen(kind, topic, callback, topics.DIALOGUE)
        listen(msg.Desk, topics.DESK, self._on_desk, topics.LATEST)
        listen(String, topics.HINDRANCE, self._on_hindrance, topics.LATEST)
        listen(CompressedImage, topics.PICTURE, self._on_picture, 20)
        listen(String, topics.SPEECH_STATUS, self._on_speech_status, topics.LATEST)
        listen(msg.Speech, topics.SPOKEN_ON[NAVIGATOR], self._on_report, topics.DIALOGUE)
        listen(msg.Situation, topics.SITUATION, self._on_situation, 10)
        listen(msg.Situation, topics.SITUATION_LABELS, self._on_labels, 10)
        listen(DiagnosticArray, topics.DIAGNOSTICS, self._on_diagnostics, 10)
        self.watch_sensor(Odometry, topics.ODOMETRY, self._on_odometry)
        self.watch_sensor(LaserScan, topics.SCAN, self._on_scan)
        listen(msg.Mount, topics.LIDAR_MOUNT, self._on_mount, topics.LATEST)
        if self._is_split:
            self.watch_sensor(CompressedImage, topics.VIEW, self._on_view)
        else:
            self.watch_sensor(Image, topics.CAMERA, self._on_frame, raw=True)

    def _on_trial(self, message: msg.Trial) -> None:
        stamp = messages.time_of(message) or time.time()
        self._show(self._views.add_trial_event, messages.trial_event(message), stamp)

    def _on_utterance(self, message: msg.Utterance) -> None:
        self._restore()
        if message.id > self._restored.get(message.run, 0):
            self._show(self._views.add_utterance, message.run, messages.utterance(message))

    def _on_structure(self, message: msg.Structure) -> None:
        found = messages.structure(message)
        self._show(self._views.add_structure, message.run, str(message.id), found)

    def _on_correction(self, message: msg.Correction) -> None:
        given = messages.links(message)
        self._show(self._views.add_structure, message.run, str(message.id), given, "correction")

    def _on_desk(self, desk: msg.Desk) -> None:
        if not self._holds_mode:  # so that a restarted manager is told the mode that was in force
            self._holds_mode = True
            self._outlets.switch(desk.mode)
        waiting = [
            {
                "run": each.run,
                "id": each.id,
                "lines": [{"stream": line.stream, "text": line.text} for line in each.lines],
            }
            for each in desk.waiting
        ]
        self._show(self._views.set_desk, desk.mode, waiting)

    def _on_hindrance(self, message: String) -> None:
        self._show(self._views.set_hindrance, message.data)

    def _on_speech_status(self, message: String) -> None:
        self._show(self._views.set_speech_status, message.data)

    def _on_report(self, speech: msg.Speech) -> None:
        if not speech.confidence >= DOUBTFUL_SPEECH_BELOW:
            self._show(self._views.offer_draft, speech.text)

    def _on_picture(self, message: CompressedImage) -> None:
        self._show(self._views.add_picture, bytes(message.data))

    def _on_situation(self, message: msg.Situation) -> None:
        self._show(self._views.set_situation, messages.situation(message))

    def _on_labels(self, message: msg.Situation) -> None:
        self._show(self._views.set_situation, messages.situation(message), "labels")

    def _on_diagnostics(self, report: DiagnosticArray) -> None:
        for status in diagnostics.of_team(self, report):
            self._faults[status.name] = (status, time.monotonic() + _FAULT_LIFETIME)

    def _on_odometry(self, message: Odometry) -> None:
        if pose := messages.pose(message):
            self._show(self._views.add_odometry, messages.time_of(message), pose)

    def _on_scan(self, message: LaserScan) -> None:
        self._show(self._views.map.add_scan, messages.scan(message))

    def _on_mount(self, message: msg.Mount) -> None:
        self._show(self._views.map.set_mount, messages.mount(message))

    def _on_view(self, message: CompressedImage) -> None:
        self._show(self._views.set_frame, message.data.tobytes)

    def _on_frame(self, serialised: bytes) -> None:
        @cache
        def encode() -> bytes:
            try:
                return conversions.jpeg(deserialize_message(serialised, Image), quality=80)
            except ValueError:
                return b""  # the navigator's node warns of such frames

        self._show(self._views.set_frame, encode)

    def _restore(self) -> None:
        """After a restart, the pages get back from the bag what they had shown."""
        folder, self._unread_bag = self._unread_bag, None
        if folder is None:
            return
        handlers = {
            topics.TRIAL: self._on_trial,
            topics.UTTERANCES: self._on_utterance,
            topics.STRUCTURE: self._on_structure,
            topics.CORRECTIONS: self._on_correction,
            topics.SITUATION_LABELS: self._on_labels,
            topics.PICTURE: self._on_picture,
            topics.ODOMETRY: self._on_odometry,
            topics.SCAN: self._on_scan,
            topics.LIDAR_MOUNT: self._on_mount,
        }
        self._show(self._views.map.await_sensors)
        with suppress(InputError):  # the floors node reports a bag that it cannot write
            for record in Bag(folder).records(handlers):
                handlers[record.topic](record.message)
                if record.topic == topics.UTTERANCES:
                    self._restored[record.message.run] = record.message.id
        self._show(self._views.map.await_sensors)

    def _check_health(self) -> None:
        if self._peers.linked("floors"):
            self._restore()
        up = {name: self._peers.linked(name) for name in self._views.nodes}
        if not (self._peers.linked("floors") and self._peers.linked("manager")):
            self._is_ready = False
        elif not self._is_ready:
            self._is_ready = self.is_heard_by("floors", self._outlets.speakers[COMMANDER])
        now = time.monotonic()
        recent = [status for status, until in self._faults.values() if now < until]
        errors, warnings = (
            [status.message for status in recent if status.level == level]
            for level in (DiagnosticStatus.ERROR, DiagnosticStatus.WARN)
        )
        self._show(self._views.set_health, self._is_ready, up, errors, warnings)
