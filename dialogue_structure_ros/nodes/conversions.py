"""Between ROS messages and the core's own types."""

import io
import math
from dataclasses import fields
from typing import TypeVar

import numpy as np
from builtin_interfaces.msg import Time
from nav_msgs.msg import Odometry
from PIL import Image as Pillow
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import Header

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.trial import TrialEvent
from dialogue_structure_ros.dialogue.utterance import KnownLink, Structure, Utterance
from dialogue_structure_ros.manager.desk import Choice, Proposal
from dialogue_structure_ros.manager.lines import PREVIOUS_LINE, Line
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Scan

M = TypeVar("M", msg.Structure, msg.Correction)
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


def links(message: msg.Structure | msg.Correction, *confidences: float) -> Structure:
    antecedent, relation = _id(message.antecedent), message.relation or None
    return Structure(message.unit or None, antecedent, relation, message.spans_run, *confidences)


def with_links(message: M, found: Structure) -> M:
    message.unit, message.antecedent = found.unit or 0, int(found.antecedent or 0)
    message.relation, message.spans_run = found.relation or "", found.spans_run
    return message


def structure(message: msg.Structure) -> Structure:
    return links(
        message, message.unit_confidence, message.antecedent_confidence, message.relation_confidence
    )


def structure_message(found: Structure, of: msg.Utterance) -> msg.Structure:
    message = msg.Structure(
        header=of.header,
        run=of.run,
        id=of.id,
        unit_confidence=found.unit_confidence,
        antecedent_confidence=found.antecedent_confidence,
        relation_confidence=found.relation_confidence,
    )
    return with_links(message, found)


def trial_event(message: msg.Trial) -> TrialEvent:
    return TrialEvent(**{field.name: getattr(message, field.name) for field in fields(TrialEvent)})


def line_message(line: Line) -> msg.Line:
    follows = line.antecedent == PREVIOUS_LINE
    return msg.Line(
        key=line.key,
        stream=line.stream,
        text=line.text,
        antecedent=msg.Line.PREVIOUS_LINE if follows else int(line.antecedent or 0),
        relation=line.relation or "",
    )


def proposal_message(proposal: Proposal, header: Header, run: str) -> msg.Proposal:
    lines = [line_message(line) for line in proposal.lines]
    return msg.Proposal(
        header=header, run=run, id=proposal.id, about=int(proposal.about), lines=lines
    )


def choice_message(choice: Choice, header: Header, run: str) -> msg.Choice:
    lines = [line_message(line) for line in choice.lines]
    return msg.Choice(
        header=header, run=run, proposal=choice.proposal, verdict=choice.verdict, lines=lines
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


def jpeg(message: Image, quality: int) -> bytes:
    encoded = io.BytesIO()
    picture(message).save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()
