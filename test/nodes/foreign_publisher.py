"""Publishes as another project's node would. Arguments: the kind, a namespace, a file or text."""

import sys
import time
from pathlib import Path

import numpy as np
import rclpy
from rclpy.qos import qos_profile_sensor_data

kind, namespace, content = sys.argv[1:]
rclpy.init()
node = rclpy.create_node("foreign", namespace=namespace)


def publish(topic, messages, quality=100):
    publisher = node.create_publisher(type(messages[0]), topic, quality)
    while not publisher.get_subscription_count():
        time.sleep(0.05)
    time.sleep(0.3)
    for message in messages:
        publisher.publish(message)
        time.sleep(0.005)


if kind == "live_speech":
    from hri_msgs.msg import LiveSpeech

    results = [LiveSpeech(incremental="turn left 4"), LiveSpeech(final=content, confidence=0.9)]
    publish("commander/live_speech", [*results, LiveSpeech(final="face south", confidence=0.2)])
elif kind == "typed":
    from audio_common_msgs.msg import AudioStamped

    messages = []
    for chunk in np.array_split(np.fromfile(content, np.int16).reshape(-1, 2), 60):
        messages.append(message := AudioStamped())
        message.audio.audio_data.int16_data = chunk.ravel().tolist()
        info = message.audio.info
        info.format, info.channels, info.rate = 8, 2, 48000
    publish("audio", messages, qos_profile_sensor_data)
else:
    from audio_common_msgs.msg import AudioData, AudioDataStamped, AudioInfo

    data = Path(content).read_bytes()
    parts = [AudioData(data=data[at : at + 500]) for at in range(0, len(data), 500)]
    publish("audio", [AudioDataStamped(audio=p) for p in parts] if kind == "stamped" else parts)
    late = AudioInfo(channels=1, sample_rate=16000, sample_format="S16LE", coding_format="mp3")
    publish("audio_info", [late])
time.sleep(60)
