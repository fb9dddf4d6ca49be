"""Records the run from inside the floors node.

There, an utterance can be written before anyone is told of it, so none that was shown can be lost.
"""

import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

from diagnostic_msgs.msg import DiagnosticStatus
from nav_msgs.msg import Odometry
from rclpy.serialization import serialize_message
from sensor_msgs.msg import CompressedImage, Image, LaserScan
from std_msgs.msg import String

from dialogue_structure_ros import msg
from dialogue_structure_ros.errors import read_text
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import LeanNode
from dialogue_structure_ros.nodes.diagnostics import Diagnostics
from dialogue_structure_ros.provenance import SETTINGS_FILE
from dialogue_structure_ros.recording.recorder import Recorder
from dialogue_structure_ros.recording.writer import our_topics

_ALWAYS: dict[str, Any] = {
    topics.STRUCTURE: (msg.Structure, topics.DIALOGUE),
    topics.SITUATION: (msg.Situation, topics.DIALOGUE),
    topics.SITUATION_LABELS: (msg.Situation, topics.DIALOGUE),
    topics.CORRECTIONS: (msg.Correction, topics.DIALOGUE),
    topics.PROPOSALS: (msg.Proposal, topics.DIALOGUE),
    topics.CHOICES: (msg.Choice, topics.DIALOGUE),
    topics.DESK: (msg.Desk, topics.LATEST),
    topics.LIDAR_MOUNT: (msg.Mount, topics.LATEST),
    topics.PICTURE: (CompressedImage, 20),
    topics.ODOMETRY: (Odometry, topics.EVERY_READING),
    topics.SCAN: (LaserScan, topics.EVERY_READING),
}
_VIDEO = {topics.CAMERA: (Image, topics.SENSOR)}
_AUDIO = dict.fromkeys((topics.AUDIO, *topics.VOICE_OF.values()), (msg.Audio, topics.EVERY_READING))
_ON_REQUEST: dict[str, dict[str, Any]] = {
    "none": {},
    "video": _VIDEO,
    "audio": _AUDIO,
    "all": _VIDEO | _AUDIO,
}
_REMINDER_PERIOD = 30.0


class Recording:
    def __init__(self, node: LeanNode, folder: Path, media: str) -> None:
        heard = _ALWAYS | _ON_REQUEST[media]
        names = [topics.SETTINGS, topics.UTTERANCES, topics.TRIAL, *heard]
        self._recorder = Recorder(folder, our_topics(node.get_namespace().strip("/"), names))
        self._told, self._told_at = "", 0.0
        self.add(topics.SETTINGS, String(data=read_text(folder / SETTINGS_FILE)))
        self._diagnostics = Diagnostics(node, "recording")
        for topic, (kind, quality) in heard.items():
            record = partial(self._recorder.record, topic)
            node.create_subscription(kind, topic, record, quality, raw=True)
        node.every(1.0, self._tend)

    def add(self, topic: str, message: object) -> None:
        self._recorder.record(topic, serialize_message(message))

    def close(self) -> None:
        self._recorder.close()
        if self._recorder.has_unsaved:
            print(f"{self._recorder.trouble} It was not saved.", file=sys.stderr, flush=True)

    def _tend(self) -> None:
        self._recorder.tend()
        trouble, now = self._recorder.trouble, time.monotonic()
        is_news = trouble[:20] != self._told[:20]
        if is_news or (trouble and now - self._told_at > _REMINDER_PERIOD):
            self._told, self._told_at = trouble, now
            print(trouble or "Recording again.", file=sys.stderr, flush=True)
        if trouble:
            self._diagnostics.set(DiagnosticStatus.ERROR, trouble)
        else:
            self._diagnostics.set()
