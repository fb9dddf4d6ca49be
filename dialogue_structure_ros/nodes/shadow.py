"""The manager's node for a recording. It has no topic on which it could reach a robot."""

import json
from collections import deque
from functools import partial
from itertools import accumulate
from math import inf
from time import monotonic

from nav_msgs.msg import Odometry
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header, String

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.manager.desk import Proposal
from dialogue_structure_ros.manager.inbox import PATIENCE
from dialogue_structure_ros.nodes import conversions, manager_messages, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.format import decode
from dialogue_structure_ros.recording.labels import Said
from dialogue_structure_ros.recording.shadow import Shadow
from dialogue_structure_ros.settings import ShadowSettings

_END_OF_BATCH = -1
_SENSED = {
    msg.Batch.ODOMETRY: topics.ODOMETRY,
    msg.Batch.SCAN: topics.SCAN,
    msg.Batch.MOUNT: topics.LIDAR_MOUNT,
    msg.Batch.SITUATION: topics.SITUATION,
}


class ShadowNode(LeanNode):
    """Under `ros2 bag play` it takes events as they come.

    `mfd replay` also sends batches, which say in what order and at what time to take them. Topics
    alone could not: DDS keeps no order between two of them.
    """

    def __init__(self) -> None:
        super().__init__("shadow")
        self._is_batched = declared(self, ShadowSettings()).batched
        self._shadow = Shadow({})
        self._events: deque[tuple[int, int, bytes]] = deque()
        self._utterances: deque[tuple[msg.Utterance, float]] = deque()
        self._structures: dict[tuple[str, int], Structure] = {}
        self._done, self._position = msg.BatchDone(), 0
        self._proposals = self.create_publisher(msg.Proposal, topics.PROPOSALS, topics.DIALOGUE)
        self._answers = self.create_publisher(msg.BatchDone, topics.BATCH_DONE, topics.DIALOGUE)
        listen = self.create_subscription
        listen(msg.Utterance, topics.UTTERANCES, self._on_utterance, topics.DIALOGUE)
        listen(msg.Structure, topics.STRUCTURE, self._on_structure, topics.DIALOGUE)
        if self._is_batched:
            listen(msg.Batch, topics.BATCH, self._on_batch, topics.DIALOGUE)
        else:
            listen(String, topics.SETTINGS, self._on_settings, 1)
            for kind, topic in (
                (Odometry, topics.ODOMETRY),
                (LaserScan, topics.SCAN),
                (msg.Mount, topics.LIDAR_MOUNT),
                (msg.Situation, topics.SITUATION),
            ):
                listen(kind, topic, partial(self._sense, topic), topics.EVERY_READING)
            self.every(PATIENCE, self._work)
        self._peers = Peers(self)

    def _on_settings(self, message: String) -> None:
        self._shadow = Shadow(json.loads(message.data))

    def _sense(self, topic: str, message: messages.Message) -> None:
        now = messages.time_of(message) if topic == topics.SITUATION else 0.0
        self._shadow.sense(topic, message, now)

    def _on_utterance(self, message: msg.Utterance) -> None:
        self._utterances.append((message, inf if self._is_batched else monotonic() + PATIENCE))
        if not self._is_batched:
            self._events.append((msg.Batch.UTTERANCE, round(1e9 * messages.time_of(message)), b""))
        self._work()

    def _on_structure(self, message: msg.Structure) -> None:
        self._structures[message.run, message.id] = messages.structure(message)
        self._work()

    def _on_batch(self, batch: msg.Batch) -> None:
        data, ends = batch.data.tobytes(), accumulate(batch.sizes)
        parts = (data[end - size : end] for size, end in zip(batch.sizes, ends, strict=True))
        self._events += zip(batch.kinds, batch.times, parts, strict=True)
        self._events.append((_END_OF_BATCH, 0, b""))
        self._work()

    def _work(self) -> None:
        while self._events:
            self._peers.keep_alive()
            kind, time, data = self._events[0]
            if kind == msg.Batch.UTTERANCE and not self._next_is_parsed():
                return
            self._events.popleft()
            if kind == _END_OF_BATCH:
                self._answers.publish(self._done)
                self._done, self._position = msg.BatchDone(), 0
                continue
            if kind == msg.Batch.SETTINGS:
                self._shadow = Shadow(json.loads(data))
            self._propose(self._shadow.advance(time / 1e9), time)
            if kind == msg.Batch.UTTERANCE:
                self._hear(time)
            elif kind != msg.Batch.SETTINGS:
                self._shadow.sense(_SENSED[kind], decode(_SENSED[kind], data), time / 1e9)
            self._position += 1

    def _next_is_parsed(self) -> bool:
        """Without batches nothing can hold the bag up, so a structure is not awaited for long."""
        if not self._utterances:
            return False
        message, deadline = self._utterances[0]
        return (message.run, message.id) in self._structures or monotonic() > deadline

    def _hear(self, time: int) -> None:
        message, _ = self._utterances.popleft()
        found = self._structures.pop((message.run, message.id), None)
        self._propose(self._shadow.hear(Said.of(message), found, time / 1e9), time)

    def _propose(self, proposals: list[Proposal], time: int) -> None:
        for proposal in proposals:
            header = Header(stamp=conversions.stamp(time / 1e9))
            message = manager_messages.proposal_message(proposal, header, self._shadow.run)
            if self._is_batched:
                self._done.proposals.append(message)
                self._done.events.append(self._position)
            else:
                self._proposals.publish(message)
