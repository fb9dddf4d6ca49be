"""What a bag holds: its topics, and their messages' layout. docs/recording.md describes both."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Final

from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from dialogue_structure_ros.yaml_files import read_mapping

OURS: Final = "dialogue_structure_ros/msg/"
STRING: Final = "std_msgs/msg/String"

TOPICS: Final[Mapping[str, str]] = {
    "settings": STRING,
    "utterances": f"{OURS}Utterance",
    "structure": f"{OURS}Structure",
    "situation": f"{OURS}Situation",
    "situation/labels": f"{OURS}Situation",
    "corrections": f"{OURS}Correction",
    "trial": f"{OURS}Trial",
    "dm/proposals": f"{OURS}Proposal",
    "dm/choices": f"{OURS}Choice",
    "dm/desk": f"{OURS}Desk",
    "odom": "nav_msgs/msg/Odometry",
    "scan": "sensor_msgs/msg/LaserScan",
    "lidar_mount": f"{OURS}Mount",
    "commander/picture": "sensor_msgs/msg/CompressedImage",
    "camera/image_raw": "sensor_msgs/msg/Image",
    "audio": f"{OURS}Audio",
    "commander/audio": f"{OURS}Audio",
    "navigator/audio": f"{OURS}Audio",
    "recorded/structure": f"{OURS}Structure",
}
"""Relative to the team's namespace."""


@cache
def typestore() -> Typestore:
    """The layouts are kept here as well as in msg/, which an install without ROS lacks."""
    store, ours = get_typestore(Stores.ROS2_JAZZY), {}
    for name, text in read_mapping(Path(__file__).with_name("format_1.yaml")).items():
        ours.update(get_types_from_msg(text, OURS + name))
    store.register(ours)
    return store


def decode(topic: str, data: bytes) -> Any:
    return typestore().deserialize_cdr(data, TOPICS[topic])


def encode(topic: str, **fields: object) -> bytes:
    """A `header` is given as its stamp, in nanoseconds."""
    types: Mapping[str, Any] = typestore().types
    if isinstance(time := fields.get("header"), int):
        stamp = types["builtin_interfaces/msg/Time"](*divmod(time, 10**9))
        fields["header"] = types["std_msgs/msg/Header"](stamp, "")
    return bytes(typestore().serialize_cdr(types[TOPICS[topic]](**fields), TOPICS[topic]))


def encode_utterance(time: int, run: str, id_: int, stream: str, text: str) -> bytes:
    return encode(
        "utterances",
        header=time,
        run=run,
        id=id_,
        stream=stream,
        text=text,
        confidence=1.0,
        key=0,
        antecedent=0,
        relation="",
    )
