"""From the core's own types to ROS messages, and from camera frames to pictures."""

import io
from dataclasses import asdict

from builtin_interfaces.msg import Time
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.situations import TASKS, Situation


def stamp(time: float) -> Time:
    whole, nanoseconds = divmod(round(time * 1e9), 10**9)
    return Time(sec=whole, nanosec=nanoseconds)


def with_links[M: (msg.Structure, msg.Correction)](message: M, found: Structure) -> M:
    message.unit, message.antecedent = found.unit or 0, int(found.antecedent or 0)
    message.relation, message.spans_run = found.relation or "", found.spans_run
    return message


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


def situation_message(found: Situation, header: Header) -> msg.Situation:
    estimates = {task: msg.Estimate(**asdict(found[task])) for task in TASKS}
    return msg.Situation(header=header, modalities=found.modalities, **estimates)


def jpeg(message: Image, quality: int) -> bytes:
    encoded = io.BytesIO()
    messages.picture(message).save(encoded, "JPEG", quality=quality)
    return encoded.getvalue()
