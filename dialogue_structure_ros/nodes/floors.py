"""Gives every utterance its place in one order, and delivers the manager's lines."""

import math
import time
from collections import deque
from functools import partial

from diagnostic_msgs.msg import DiagnosticStatus
from std_msgs.msg import String

from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    NAVIGATOR,
    TO_COMMANDER,
    TO_NAVIGATOR,
    printable,
    shortened,
)
from dialogue_structure_ros.manager.lines import UNANSWERED
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.msg import Line, Relay, Speech, Trial, Turn, Utterance
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.nodes.mismatches import mismatches
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.recording import Recording
from dialogue_structure_ros.settings import DOUBTFUL_SPEECH_BELOW, FloorsSettings
from dialogue_structure_ros.world.steps import Stop, parse_step

_OWN_KEY = 2**63
"""With a key, a line is not taken for a wizard's. The manager's own never get this far."""
_SHORTEST_DISCOVERY, _LONGEST_DISCOVERY = 1.0, 5.0
_LONGEST_HOLD = 10.0
"""An order that has waited longer than this for the manager must not start by itself."""


class FloorsNode(LeanNode):
    lingers = 0.2  # to record what is still on its way

    def __init__(self) -> None:
        super().__init__("floors")
        self._settings = declared(self, FloorsSettings())
        self._replies = Replies(optional_path(self._settings.replies))
        self._held: deque[tuple[float, str, str, float]] = deque()
        self._early_turns: list[Turn] | None = []
        self._started_at = time.monotonic()
        self._count = self._restarts = 0
        self._clock_was, self._stopped_at = 0.0, -math.inf
        folder, media = optional_path(self._settings.recording), self._settings.record_media
        self._recording = folder and Recording(self, folder, media)
        self._latest_on: dict[str, int] = {}
        self._utterances = self.create_publisher(Utterance, topics.UTTERANCES, topics.DIALOGUE)
        self._listeners = {
            TO_COMMANDER: self.create_publisher(String, topics.TO_COMMANDER, topics.DIALOGUE),
            TO_NAVIGATOR: self.create_publisher(String, topics.TO_NAVIGATOR, topics.DIALOGUE),
        }
        self._orders = self.create_publisher(Relay, topics.ORDERS, topics.DIALOGUE)
        self.create_subscription(Relay, topics.REPORTS, self._on_report, topics.DIALOGUE)
        for stream in (NAVIGATOR, TO_NAVIGATOR, TO_COMMANDER):
            self._listen(stream)
        self.create_subscription(Trial, topics.TRIAL, self._on_trial, topics.DIALOGUE)
        self.create_subscription(Turn, topics.TURNS, self._deliver, topics.DIALOGUE)
        self._diagnostics = Diagnostics(self, "floors")
        self.every(1.0, self._check_speakers)
        self.every(0.2, self._release)
        self._opening = self.every(0.05, self._open_to_commander)
        self._peers = Peers(self, self._lose, for_good="navigator")

    @property
    def _run(self) -> str:
        return self._peers.instance + f"-{self._restarts}" * bool(self._restarts)

    def destroy_node(self) -> None:
        if self._recording:
            self._recording.close()
        super().destroy_node()  # type: ignore[no-untyped-call]

    def _check_speakers(self) -> None:
        names = map(self.resolve_topic_name, topics.SAID_ON.values())
        if fault := next((each for name in names for each in mismatches(self, name)), None):
            self._diagnostics.set(DiagnosticStatus.ERROR, fault)
        else:
            self._diagnostics.set()

    def _start_afresh(self) -> None:
        self._restarts, self._count, self._latest_on = self._restarts + 1, 0, {}

    def _on_trial(self, trial: Trial) -> None:
        if self._recording:
            self._recording.add(topics.TRIAL, trial)
        if trial.event == Trial.START:
            self._start_afresh()

    def _has_found_listeners(self) -> bool:
        """Other programs send no heartbeat, but after our restart the manager knows their number.

        The wait has a limit, because one that was killed is still counted for a while.
        """
        if (waited := time.monotonic() - self._started_at) > _LONGEST_DISCOVERY:
            return True
        publishers = self._utterances, self._listeners[TO_COMMANDER]
        found = sum(each.get_subscription_count() for each in publishers)
        return waited > _SHORTEST_DISCOVERY and any(
            turn.run == self._run and found >= turn.listeners for turn in self._early_turns or ()
        )

    def _open_to_commander(self) -> None:
        """Subscribe only once every node is up, so that a match means an order will be heard."""
        peers, awaited = self._peers, self._settings.waits_for.split()
        if self._has_found_listeners() and all(
            peers.linked(n) and (n == "manager" or peers.linked(n, "manager")) for n in awaited
        ):
            self._opening.cancel()
            early, self._early_turns = self._early_turns or [], None
            for turn in early:
                self._deliver(turn)
            self._listen(COMMANDER)
            if self._settings.recording:
                print(f"Recording to {self._settings.recording}", flush=True)
            if self._settings.print_dialogue:
                topic = self.resolve_topic_name(topics.COMMANDER_TEXT)
                print(f"Ready. Publish orders on {topic}.", flush=True)

    def _listen(self, stream: str) -> None:
        def hear(message: String) -> None:
            text = shortened(message.data)
            if stream == TO_NAVIGATOR and parse_step(text) == Stop():
                self._held = deque(each for each in self._held if each[1] != TO_NAVIGATOR)
                self._publish(stream, text)
            else:
                self._held.append((time.monotonic(), stream, text, 1.0))
                self._release()

        self.create_subscription(String, topics.SAID_ON[stream], hear, topics.DIALOGUE)
        if topic := topics.SPOKEN_ON.get(stream):
            on_speech = partial(self._on_speech, stream)
            self.create_subscription(Speech, topic, on_speech, topics.DIALOGUE)

    def _on_report(self, report: Relay) -> None:
        """One from before a break could be taken for the answer to a later order."""
        if report.instance == self._peers.instance_of("navigator"):
            self._held.append((time.monotonic(), NAVIGATOR, report.text, 1.0))
            self._release()

    def _on_speech(self, stream: str, speech: Speech) -> None:
        """An order that was begun before a stop must not start the robot again by itself."""
        now = time.monotonic()
        is_overtaken = stream == COMMANDER and now - speech.age < self._stopped_at
        confidence = 0.0 if is_overtaken or math.isnan(speech.confidence) else speech.confidence
        # The navigator's console offers a doubtful report for checking instead.
        if stream == COMMANDER or confidence >= DOUBTFUL_SPEECH_BELOW:
            self._held.append((now, stream, shortened(speech.text), confidence))
            self._release()

    def _release(self) -> None:
        """Lines wait while the manager is away, and until the listeners have found us."""
        if (now := self.dialogue_time()) < self._clock_was:
            self._start_afresh()
        self._clock_was = now
        while self._held:
            heard_at, stream, text, confidence = self._held[0]
            is_stale = time.monotonic() - heard_at > _LONGEST_HOLD
            if is_stale and stream == COMMANDER:
                self._publish(TO_COMMANDER, self._replies("manager_absent", text=text))
            elif is_stale and stream == TO_NAVIGATOR:
                pass  # the wizard's console reports a line that never came back
            elif is_stale or (self._early_turns is None and self._peers.linked("manager")):
                self._publish(stream, text, confidence=confidence)
            else:
                return
            self._held.popleft()

    def _deliver(self, turn: Turn) -> None:
        if self._early_turns is not None:  # after a restart, the listeners have yet to find us
            self._early_turns.append(turn)
            return
        if turn.run != self._run:
            return
        for line in turn.lines:
            follows = line.antecedent == Line.PREVIOUS_LINE
            antecedent = self._latest_on.get(line.stream, 0) if follows else line.antecedent
            self._publish(line.stream, line.text, line.key, antecedent, line.relation)

    def _lose(self, name: str) -> None:
        if name == "manager":
            if latest := self._latest_on.get(TO_NAVIGATOR):
                self._publish(TO_NAVIGATOR, str(Stop()), _OWN_KEY, latest, UNANSWERED)
            self._publish(TO_COMMANDER, self._replies("manager_lost"))

    def _publish(
        self,
        stream: str,
        text: str,
        key: int = 0,
        antecedent: int = 0,
        relation: str = "",
        confidence: float = 1.0,
    ) -> None:
        self._count += 1
        self._latest_on[stream] = self._count
        if stream == TO_NAVIGATOR and parse_step(text) == Stop():
            self._stopped_at = time.monotonic()
        message = Utterance(
            header=self.header(),
            run=self._run,
            id=self._count,
            stream=stream,
            text=text,
            confidence=confidence,
            key=key,
            antecedent=antecedent,
            relation=relation,
        )
        if self._recording:
            self._recording.add(topics.UTTERANCES, message)
        if stream == TO_NAVIGATOR:
            self._orders.publish(self._addressed(text, relation))
        if stream in self._listeners:
            self._listeners[stream].publish(String(data=text))
        self._utterances.publish(message)
        if self._settings.print_dialogue:
            print(f"{self._count:>4} {stream:<7} {printable(text)}", flush=True)

    def _addressed(self, text: str, relation: str) -> Relay:
        """A line for no instance in particular halts the navigator, and gets no report."""
        latest = self._peers.latest_from("navigator")
        if latest is None or relation == UNANSWERED:
            return Relay(text=text)
        return Relay(instance=latest.instance, steady_time=latest.steady_time, text=text)
