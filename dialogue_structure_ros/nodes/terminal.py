"""The commander's seat in `mfd up`: says their lines, and follows both floors."""

import time
from collections import deque
from collections.abc import Callable

from sensor_msgs.msg import CompressedImage
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, Structure, Utterance
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording import messages

_STRUCTURE_WAIT = 0.5
_PICTURE_WAIT = 2.0


class TerminalNode(LeanNode):
    def __init__(
        self,
        awaited: list[str],
        is_split: bool,
        show: Callable[[Utterance, Structure | None], None],
        show_picture: Callable[[bytes], None],
    ) -> None:
        super().__init__("terminal")
        self._awaited, self._show, self._show_picture = awaited, show, show_picture
        self._unshown: deque[tuple[msg.Utterance, float]] = deque()
        self._structures: dict[tuple[str, int], Structure] = {}
        self._turn = msg.Turn()
        self._lines_in_flight = self._last_order = self._last_key = self._pictures_due = 0
        self._picture_deadline = 0.0
        # Over a poor link, the manager may hear of the robot some heartbeats after we do.
        self._settling, self._unready_at = 1.5 * is_split, time.monotonic()
        self.interrupted_by = ""
        self._publisher = self.create_publisher(String, topics.COMMANDER_TEXT, topics.DIALOGUE)
        self.create_subscription(CompressedImage, topics.PICTURE, self._on_picture, 20)
        self.create_subscription(
            msg.Utterance, topics.UTTERANCES, self._on_utterance, topics.DIALOGUE
        )
        self.create_subscription(
            msg.Structure, topics.STRUCTURE, self._on_structure, topics.DIALOGUE
        )
        self.create_subscription(msg.Turn, topics.TURNS, self._on_turn, topics.DIALOGUE)
        self.every(0.2, self._show_what_is_ready)
        self._peers = Peers(self, self._lose)

    @property
    def is_ready(self) -> bool:
        is_linked = all(self._peers.linked(name) for name in self._awaited)
        is_open = "floors" not in self._awaited or self.is_heard_by("floors", self._publisher)
        if not (is_linked and is_open):
            self._unready_at = time.monotonic()
        return is_linked and is_open and time.monotonic() - self._unready_at >= self._settling

    @property
    def is_settled(self) -> bool:
        """Whether the last line has been carried out or asked about, and all of that is shown."""
        turn = self._turn
        answered = not self._lines_in_flight and turn.heard >= self._last_order and not turn.busy
        pictures_came = self._pictures_due <= 0 or time.monotonic() > self._picture_deadline
        return answered and self._last_key >= turn.last_key and not self._unshown and pictures_came

    def say(self, text: str) -> None:
        self._lines_in_flight += 1
        self._publisher.publish(String(data=text))

    def _on_utterance(self, message: msg.Utterance) -> None:
        if message.stream == COMMANDER:
            self._lines_in_flight, self._last_order = max(0, self._lines_in_flight - 1), message.id
        elif (
            message.stream == NAVIGATOR and message.text == "sent" and "navigator" in self._awaited
        ):
            self._pictures_due += 1
            self._picture_deadline = time.monotonic() + _PICTURE_WAIT
        self._last_key = message.key or self._last_key
        self._unshown.append((message, time.monotonic() + _STRUCTURE_WAIT))
        self._show_what_is_ready()

    def _on_structure(self, message: msg.Structure) -> None:
        self._structures[message.run, message.id] = messages.structure(message)
        self._show_what_is_ready()

    def _on_turn(self, turn: msg.Turn) -> None:
        self._turn = turn

    def _on_picture(self, message: CompressedImage) -> None:
        self._pictures_due -= 1
        self._show_picture(bytes(message.data))

    def _show_what_is_ready(self) -> None:
        while self._unshown:
            message, deadline = self._unshown[0]
            structure = self._structures.pop((message.run, message.id), None)
            if structure is None and time.monotonic() < deadline:
                return
            self._unshown.popleft()
            self._show(messages.utterance(message), structure)

    def _lose(self, name: str) -> None:
        if name in ("floors", "manager"):
            self.interrupted_by = name
            self._turn = msg.Turn()
            self._lines_in_flight = self._last_order = self._last_key = 0
        elif name == "navigator":
            self.interrupted_by = name
