"""Gazebo's end of our bridge. It runs on Gazebo's own Python, so it imports nothing of ours.

Its one argument is the bridge's entries, as JSON. Both pipes carry pickled (entry, fields) pairs,
whose fields are named as in the ROS message.
"""

import importlib
import importlib.util
import json
import os
import pickle
import sys
from array import array
from threading import Lock
from typing import Any

_RELEASES = (("transport14", "msgs11"), ("transport13", "msgs10"))  # Ionic, Harmonic
_MODULES = {"Clock": "clock", "Odometry": "odometry", "LaserScan": "laserscan", "Image": "image"}
_CLOCK_RATE = 50
Fields = dict[str, Any]


def _time(stamp: Any) -> Fields:
    return {"sec": stamp.sec, "nanosec": stamp.nsec}


def _named(message: Any, key: str) -> str:
    return next((entry.value[0] for entry in message.header.data if entry.key == key), "")


def _picked(message: Any, names: str) -> Fields:
    return {name: getattr(message, name) for name in names}


def _fields(message: Any) -> Fields:
    kind = message.DESCRIPTOR.name
    if kind == "Clock":
        return {"clock": _time(message.sim)}
    header = {"stamp": _time(message.header.stamp), "frame_id": _named(message, "frame_id")}
    if kind == "Odometry":
        pose, twist = message.pose, message.twist
        place = {
            "position": _picked(pose.position, "xyz"),
            "orientation": _picked(pose.orientation, "xyzw"),
        }
        speed = {"linear": _picked(twist.linear, "xyz"), "angular": _picked(twist.angular, "xyz")}
        child = _named(message, "child_frame_id")
        return {
            "header": header,
            "child_frame_id": child,
            "pose": {"pose": place},
            "twist": {"twist": speed},
        }
    if kind == "LaserScan":
        return {
            "header": header | {"frame_id": message.frame},
            "angle_min": message.angle_min,
            "angle_max": message.angle_max,
            "angle_increment": message.angle_step,
            "range_min": message.range_min,
            "range_max": message.range_max,
            "ranges": array("f", message.ranges),
        }
    size = {"width": message.width, "height": message.height, "step": message.step}
    return {"header": header, "encoding": "rgb8", "data": array("B", message.data), **size}


def main() -> None:
    # Gazebo's libraries write to standard output too.
    out, lock = os.fdopen(os.dup(1), "wb"), Lock()
    os.dup2(2, 1)
    names = next((r for r in _RELEASES if importlib.util.find_spec(f"gz.{r[0]}")), _RELEASES[0])
    transport = importlib.import_module(f"gz.{names[0]}")
    twist_type = importlib.import_module(f"gz.{names[1]}.twist_pb2").Twist
    node, publishers = transport.Node(), {}
    for number, entry in enumerate(json.loads(sys.argv[1])):
        topic, name = entry["gz_topic_name"], entry["gz_type_name"].rpartition(".")[2]
        if entry["direction"] == "ROS_TO_GZ":
            publishers[number] = node.advertise(topic, twist_type)
            continue

        def pass_on(message: Any, number: int = number) -> None:
            with lock:
                pickle.dump((number, _fields(message)), out, protocol=4)
                out.flush()

        options = transport.SubscribeOptions()
        if name == "Clock":  # it comes with every step of the physics
            options.msgs_per_sec = _CLOCK_RATE
        kind = getattr(importlib.import_module(f"gz.{names[1]}.{_MODULES[name]}_pb2"), name)
        node.subscribe(kind, topic, pass_on, options)
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        number, fields = pickle.load(sys.stdin.buffer)
        publishers[number].publish(twist_type(**fields))
    os._exit(0)  # the bindings hang if Python winds down while a callback waits


if __name__ == "__main__":
    main()
