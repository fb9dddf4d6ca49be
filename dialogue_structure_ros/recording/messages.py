"""From ROS messages to the core's own types. A bag's messages have the same fields as rclpy's."""

import io
import math
from dataclasses import fields
from typing import Any

import numpy as np
from PIL import Image

from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.situations import TASKS, UNKNOWN, Estimate, Situation
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Mount, Scan

Message = Any
MAX_BEAMS = 100_000
MAX_PIXELS = 40_000_000

# A letter for each byte of a pixel.
_PIXEL_LAYOUTS = {
    **{
        "rgb8": "RGB",
        "bgr8": "BGR",
        "rgba8": "RGBX",
        "bgra8": "BGRX",
        "mono8": "L",
        "mono16": "LL",
    },
    **{"yuv422": "CY", "uyvy": "CY", "yuv422_yuy2": "YC", "yuyv": "YC"},
}


def time_of(message: Message) -> float:
    stamp = message.header.stamp
    return float(stamp.sec + stamp.nanosec / 1e9)


def utterance(message: Message) -> Utterance:
    """A stamp of zero means that the time is unknown."""
    time = time_of(message) or None
    return Utterance(str(message.id), message.stream, message.text, time, message.confidence)


def known_link(message: Message) -> KnownLink | None:
    return KnownLink(_id(message.antecedent), message.relation or None) if message.key else None


def _id(number: int) -> str | None:
    return str(number) if number else None


def links(message: Message, *confidences: float) -> Structure:
    antecedent, relation = _id(message.antecedent), message.relation or None
    return Structure(message.unit or None, antecedent, relation, message.spans_run, *confidences)


def structure(message: Message) -> Structure:
    return links(
        message, message.unit_confidence, message.antecedent_confidence, message.relation_confidence
    )


def trial_event(message: Message) -> TrialEvent:
    return TrialEvent(**{field.name: getattr(message, field.name) for field in fields(TrialEvent)})


def pose(message: Message) -> Pose | None:
    return planar(message.pose.pose)


def planar(spatial: Message) -> Pose | None:
    """None for a reading that holds NaN, which is as good as no reading."""
    place, q = spatial.position, spatial.orientation
    yaw = math.atan2(2 * (q.w * q.z + q.x * q.y), 1 - 2 * (q.y * q.y + q.z * q.z))
    return Pose(place.x, place.y, yaw) if math.isfinite(place.x + place.y + yaw) else None


def scan(message: Message) -> Scan:
    """A scan that cannot be right is given as one with no readings."""
    is_sound = abs(message.angle_min) + abs(message.angle_increment) < 20
    ranges = np.array(
        message.ranges if is_sound and len(message.ranges) <= MAX_BEAMS else (), float
    )
    # Many drivers write 0 for no reading, and something past the limit for free space.
    ranges[np.isfinite(ranges) & (ranges < max(message.range_min, 1e-6))] = np.nan
    ranges[ranges > message.range_max] = np.inf
    angles = message.angle_min + message.angle_increment * np.arange(len(ranges))
    return Scan(time_of(message), angles, ranges)


def mount(message: Message) -> Mount:
    return Mount(message.ahead, message.left, message.yaw, message.upside_down)


def situation(message: Message) -> Situation:
    found = {task: getattr(message, task) for task in TASKS}
    known = {
        t: Estimate(e.label, e.confidence) for t, e in found.items() if e.label not in ("", UNKNOWN)
    }
    return Situation(known, tuple(message.modalities))


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise ValueError(f"{width}x{height} is over the limit of {MAX_PIXELS / 1e6:g} megapixels")


def compressed_picture(message: Message) -> Image.Image:
    """Raises ValueError for anything but a sound JPEG or PNG. Its size is checked first."""
    try:
        opened = Image.open(io.BytesIO(message.data), formats=("JPEG", "PNG"))
        check_size(*opened.size)
        return opened.convert("RGB")
    except (OSError, Image.DecompressionBombError) as error:
        raise ValueError(error) from error


def picture(message: Message) -> Image.Image:
    """Raises ValueError for an unknown encoding, or data of the wrong size."""
    if (layout := _PIXEL_LAYOUTS.get(message.encoding)) is None:
        raise ValueError(f"encoding {message.encoding!r} is not one of {', '.join(_PIXEL_LAYOUTS)}")
    width, height, step = message.width, message.height, message.step
    check_size(width, height)
    if not width * height or len(message.data) != height * step or step < width * len(layout):
        raise ValueError(f"{len(message.data)} bytes do not fit {width}x{height} with step {step}")
    rows = np.frombuffer(message.data, np.uint8).reshape(height, step)
    pixels = rows[:, : width * len(layout)].reshape(height, width, -1)
    if "Y" in layout:  # two pixels share a blue and a red difference, which take turns
        shared = pixels[..., layout.index("C")]
        colours = [np.repeat(shared[:, first::2], 2, axis=1) for first in (0, 1)]
        planes = np.dstack([pixels[..., layout.index("Y")], *colours])
        return Image.frombytes("YCbCr", (width, height), planes.tobytes()).convert("RGB")
    if "L" in layout:
        return Image.fromarray(pixels[..., 0 if message.is_bigendian else -1])
    return Image.frombytes("RGB", (width, height), rows.tobytes(), "raw", layout, step)
