"""Between ROS messages and the core's own types."""

import math

import numpy as np
from builtin_interfaces.msg import Time
from nav_msgs.msg import Odometry
from PIL import Image as Pillow
from sensor_msgs.msg import Image, LaserScan

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.manager.lines import PREVIOUS_LINE, Line
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Scan

_PIXEL_LAYOUTS = {"rgb8": "RGB", "bgr8": "BGR", "rgba8": "RGBX", "bgra8": "BGRX", "mono8": "L"}


def seconds(stamp: Time) -> float:
    return float(stamp.sec + stamp.nanosec / 1e9)


def stamp(time: float) -> Time:
    whole, nanoseconds = divmod(round(time * 1e9), 10**9)
    return Time(sec=whole, nanosec=nanoseconds)


def utterance(message: msg.Utterance) -> Utterance:
    return Utterance(str(message.id), message.stream, message.text, seconds(message.header.stamp))


def known_link(message: msg.Utterance) -> KnownLink | None:
    return KnownLink(_id(message.antecedent), message.relation or None) if message.key else None


def _id(number: int) -> str | None:
    return str(number) if number else None


def structure(message: msg.Structure) -> Structure:
    return Structure(
        message.unit or None,
        _id(message.antecedent),
        message.relation or None,
        message.spans_run,
        message.unit_confidence,
        message.antecedent_confidence,
        message.relation_confidence,
    )


def structure_message(found: Structure, of: msg.Utterance) -> msg.Structure:
    return msg.Structure(
        header=of.header,
        run=of.run,
        id=of.id,
        unit=found.unit or 0,
        antecedent=int(found.antecedent or 0),
        spans_run=found.spans_run,
        relation=found.relation or "",
        unit_confidence=found.unit_confidence,
        antecedent_confidence=found.antecedent_confidence,
        relation_confidence=found.relation_confidence,
    )


def line_message(line: Line) -> msg.Line:
    follows = line.antecedent == PREVIOUS_LINE
    return msg.Line(
        key=line.key,
        stream=line.stream,
        text=line.text,
        antecedent=msg.Line.PREVIOUS_LINE if follows else int(line.antecedent or 0),
        relation=line.relation or "",
    )


def pose(message: Odometry) -> Pose | None:
    """None for a reading that holds NaN, which is as good as no reading."""
    place, q = message.pose.pose.position, message.pose.pose.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
    return Pose(place.x, place.y, yaw) if math.isfinite(place.x + place.y + yaw) else None


def scan(message: LaserScan) -> Scan:
    ranges = np.array(message.ranges, float)
    # Many drivers write 0 for no reading, and something past the limit for free space.
    ranges[np.isfinite(ranges) & (ranges < max(message.range_min, 1e-6))] = np.nan
    ranges[ranges > message.range_max] = np.inf
    angles = message.angle_min + message.angle_increment * np.arange(len(ranges))
    return Scan(seconds(message.header.stamp), angles, ranges)


def picture(message: Image) -> Pillow.Image:
    """Raises ValueError for an unknown encoding, or data of the wrong size."""
    if (layout := _PIXEL_LAYOUTS.get(message.encoding)) is None:
        raise ValueError(f"encoding {message.encoding!r} is not one of {', '.join(_PIXEL_LAYOUTS)}")
    width, height, step = message.width, message.height, message.step
    if not width * height or len(message.data) != height * step or step < width * len(layout):
        raise ValueError(f"{len(message.data)} bytes do not fit {width}x{height} with step {step}")
    mode = "L" if layout == "L" else "RGB"
    return Pillow.frombytes(mode, (width, height), bytes(message.data), "raw", layout, step)
