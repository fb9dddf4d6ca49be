"""Replay's speed, and evaluation's memory, on a simulated search with every sensor reading."""

import json
import math
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from nav_msgs.msg import Odometry
from rclpy.serialization import serialize_message
from search import command
from sensor_msgs.msg import LaserScan

from dialogue_structure_ros import provenance
from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.nodes.conversions import stamp
from dialogue_structure_ros.recording.format import encode, encode_utterance
from dialogue_structure_ros.recording.storage import Storage
from dialogue_structure_ros.recording.writer import BagWriter, our_topics
from dialogue_structure_ros.sim import lidar
from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.sim.simulator import TICK
from dialogue_structure_ros.structure.parser import Parser

MFD = Path(sys.executable).with_name("mfd")
SECONDS = 1200


class RecordedMission(Mission):
    """Keeps what the live graph would record: odometry at 20 Hz, and scans at 10 Hz."""

    def __init__(self, parser):
        self.events, self.ticks, self.noted = [], 0, 0
        super().__init__(parser)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.events += [("said", said) for said in self.conversation.said[self.noted :]]
            self.noted = len(self.conversation.said)
            super().run(TICK)
            self.ticks += 1
            if self.ticks % 2 == 0:
                self.events.append(("scan", self.simulator.scan().ranges.astype(np.float32)))
            self.events.append(("odom", self.simulator.pose))


def twenty_minutes():
    mission, chance = RecordedMission(Parser()), random.Random(7)
    while mission.ticks * TICK < SECONDS:
        command(mission.say, chance)
    return mission.events


def write(events, folder, laps):
    folder.mkdir()
    bag = BagWriter(folder, our_topics("mfd", ["settings", "utterances", "odom", "scan"]), True)
    bag.write(
        "settings",
        10**9,
        encode("settings", data=json.dumps(provenance.of_run(describe({}).nodes))),
    )
    odometry = Odometry()
    scan = LaserScan(angle_min=-math.pi, angle_increment=lidar.BEAM_SPACING, range_max=12.0)
    now, count = 1.0, 0
    for lap in range(1, laps + 1):
        for kind, value in events:
            if now > 1 + lap * SECONDS:
                break
            if kind == "said":
                count += 1
                data = encode_utterance(round(now * 1e9), "run", count, value.stream, value.text)
                bag.write("utterances", round(now * 1e9), data)
                continue
            message = scan if kind == "scan" else odometry
            message.header.stamp = stamp(now)
            if kind == "scan":
                scan.ranges = value.tolist()
            else:
                place, turn = odometry.pose.pose.position, odometry.pose.pose.orientation
                place.x, place.y = value.x, value.y
                turn.z, turn.w = math.sin(value.yaw / 2), math.cos(value.yaw / 2)
            bag.write(kind, round(now * 1e9), serialize_message(message))
            now += TICK * (kind == "odom")
    bag.close()
    return count


def run(*arguments):
    """Gives the output, the seconds and the peak memory in MB."""
    began = time.monotonic()
    process = subprocess.Popen([MFD, *arguments], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return output, time.monotonic() - began, usage.ru_maxrss / 1024


def main(folder):
    if os.fork() == 0:  # a child's peak memory starts from its parent's, so the parent stays small
        events = twenty_minutes()
        for name, laps in (("short", 1), ("long", 10)):
            print(f"{name}: {write(events, folder / name, laps)} utterances", flush=True)
        os._exit(0)
    os.wait()
    output, whole, _ = run("replay", folder / "short", "--out", folder / "replayed")
    span, took = map(float, re.search(r"(\d+) s replayed in ([\d.]+)", output).groups())
    print(f"Replay: {span / took:.0f} times real time; {span / whole:.0f} with start-up")
    for name in ("short", "long"):
        began = time.monotonic()
        storage = Storage(folder / name, print)
        count = sum(1 for _ in storage.messages(storage.topics))
        floor = time.monotonic() - began
        megabytes = (folder / name / "bag_0.mcap").stat().st_size / 1e6
        _, took, peak = run("evaluate", "bag", folder / name, "--out", folder / f"{name} report")
        print(
            f"Evaluating {megabytes:.0f} MB, {count} messages: {took:.1f} s, {peak:.0f} MB at"
            f" peak (only reading them: {floor:.1f} s)"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        main(Path(sys.argv[1]))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            main(Path(temporary))
