"""Copy what is intact of a bag into one that every tool can open."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rosbags.rosbag2.metadata import dump_qos_v8, parse_qos

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording.storage import Storage
from dialogue_structure_ros.recording.writer import new_bag


def repair(path: Path, out: Path, note: Callable[[str], None]) -> int:
    """Keeps every topic, known or not. Returns the number of messages."""
    storage, count = Storage(path, note), 0
    if not storage.topics:
        raise InputError(path, "nothing in it is intact")
    topics = {
        name: replace(topic, qos=topic.qos and dump_qos_v8(parse_qos(topic.qos)))
        for name, topic in storage.topics.items()
    }
    with new_bag(out, topics) as writer:
        for message in storage.messages(topics):
            writer.write(*message)
            count += 1
    return count
