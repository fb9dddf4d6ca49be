"""Feeds a bag to the structure and shadow nodes, no faster than they take it."""

import json
import time
from collections import defaultdict, deque
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rclpy.serialization import serialize_message

from dialogue_structure_ros import msg
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode, WaitUntil
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording.bag import Bag, Record
from dialogue_structure_ros.recording.format import TOPICS, encode
from dialogue_structure_ros.recording.writer import BagWriter, new_bag, our_topics

_RECORDED_STRUCTURE = "recorded/structure"
_KINDS = {
    topics.ODOMETRY: msg.Batch.ODOMETRY,
    topics.SCAN: msg.Batch.SCAN,
    topics.LIDAR_MOUNT: msg.Batch.MOUNT,
    topics.SITUATION: msg.Batch.SITUATION,
    topics.UTTERANCES: msg.Batch.UTTERANCE,
    topics.SETTINGS: msg.Batch.SETTINGS,
}
# These are the old manager's, and would be taken for the new one's.
_LEFT_BEHIND = {topics.SETTINGS, topics.PROPOSALS, topics.CHOICES, topics.DESK}
_BATCH_RECORDS, _BATCH_BYTES, _BATCHES_AHEAD = 400, 2_000_000, 3


class PlayerNode(LeanNode):
    def __init__(self) -> None:
        super().__init__("player")
        self.lost = ""
        self._structures: deque[bytes] = deque()
        self._answers: deque[msg.BatchDone] = deque()
        self._sent: deque[list[Record]] = deque()
        self._utterances = self.create_publisher(msg.Utterance, topics.UTTERANCES, topics.DIALOGUE)
        self._batches = self.create_publisher(msg.Batch, topics.BATCH, topics.DIALOGUE)
        listen = self.create_subscription
        listen(msg.Structure, topics.STRUCTURE, self._on_structure, topics.DIALOGUE, raw=True)
        listen(msg.BatchDone, topics.BATCH_DONE, self._on_answer, topics.DIALOGUE)
        self._peers = Peers(self, lambda name: setattr(self, "lost", name))

    def _on_structure(self, serialised: bytes) -> None:
        self._structures.append(serialised)

    def _on_answer(self, answer: msg.BatchDone) -> None:
        self._answers.append(answer)

    @property
    def is_ready(self) -> bool:
        linked = self._peers.linked
        return linked("structure") and linked("shadow") and linked("structure", "shadow")

    def play(
        self, bag: Bag, settings: Mapping[str, Any], out: Path, rate: float, wait_until: WaitUntil
    ) -> float:
        """Writes the inputs with the new results to `out`. Returns the seconds that they span.

        A `rate` of zero is as fast as the nodes keep up.
        """
        copied = {name for name in TOPICS.keys() - _LEFT_BEHIND if bag.has(name)}
        if _RECORDED_STRUCTURE in copied:  # a replay of a replay is still set beside the original
            copied.discard(topics.STRUCTURE)
        written = {_RECORDED_STRUCTURE if name == topics.STRUCTURE else name for name in copied}
        written |= {topics.SETTINGS, topics.STRUCTURE, topics.PROPOSALS}
        batch: list[Record] = []
        size, first, last, began = 0, None, 0, time.monotonic()
        with new_bag(out, our_topics("mfd", sorted(written))) as writer:
            for record in bag.records(copied):
                if first is None:
                    first, text = record.time, json.dumps(settings)
                    batch.append(Record("settings", first, encode("settings", data=text), text))
                due = began + (record.time - first) / 1e9 / rate if rate else 0.0
                if len(batch) >= _BATCH_RECORDS or size > _BATCH_BYTES or due > time.monotonic():
                    self._send(batch)
                    self._collect(writer, _BATCHES_AHEAD, wait_until)
                    wait_until(lambda due=due: time.monotonic() >= due)  # type: ignore[misc]
                    batch, size = [], 0
                batch.append(record)
                size, last = size + len(record.data), max(last, record.time)
            self._send(batch)
            self._collect(writer, 0, wait_until)
        return (last - (first or last)) / 1e9

    def _send(self, records: list[Record]) -> None:
        batch = msg.Batch()
        for record in records:
            if record.topic in _KINDS:
                data = record.data
                if record.topic == topics.UTTERANCES:
                    self._utterances.publish(data)
                    data = b""
                elif record.topic == topics.SETTINGS:
                    data = record.message.encode()
                batch.kinds.append(_KINDS[record.topic])
                batch.times.append(record.time)
                batch.sizes.append(len(data))
                batch.data.frombytes(data)
        self._batches.publish(batch)
        self._sent.append(records)

    def _collect(self, writer: BagWriter, leaving: int, wait_until: WaitUntil) -> None:
        while len(self._sent) > leaving:
            wait_until(lambda: bool(self._answers))
            answer, proposals, position = self._answers.popleft(), defaultdict(list), 0
            for event, proposal in zip(answer.events, answer.proposals, strict=True):
                proposals[event].append(serialize_message(proposal))
            for topic, when, data, _ in self._sent.popleft():
                writer.write(
                    _RECORDED_STRUCTURE if topic == topics.STRUCTURE else topic, when, data
                )
                if topic == topics.UTTERANCES:
                    wait_until(lambda: bool(self._structures))
                    writer.write(topics.STRUCTURE, when, self._structures.popleft())
                if topic in _KINDS:
                    for serialised in proposals.get(position, ()):
                        writer.write(topics.PROPOSALS, when, serialised)
                    position += 1
