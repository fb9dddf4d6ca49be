"""Runs `mfd up` as separate processes, and joins it with a real rclpy node, all on loopback."""

import os
import subprocess
import time
import uuid
from collections import defaultdict
from contextlib import contextmanager

import psutil
import rclpy
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from rclpy.experimental import EventsExecutor
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import CompressedImage
from std_msgs.msg import String
from support import MFD

from dialogue_structure_ros import msg
from dialogue_structure_ros.graph.description import LAUNCHER_VARIABLE, SECRET_VARIABLE, describe
from dialogue_structure_ros.graph.shared_memory import remove_half_made_ports
from dialogue_structure_ros.recording import messages

NO_MODELS = ("speech:=none", "situation:=none")
LEAN = (*NO_MODELS, "consoles:=false")
"""Leaves out the nodes that most tests have no use for, which halves the time to start."""
TOPICS = {
    "dm/to_commander": String,
    "dm/to_navigator": String,
    "utterances": msg.Utterance,
    "structure": msg.Structure,
    "odom": Odometry,
    "cmd_vel": Twist,
    "commander/picture": CompressedImage,
}


@contextmanager
def ros_on_loopback():
    before, worker = dict(os.environ), int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    os.environ["ROS_DOMAIN_ID"] = str(20 + (2 * os.getppid() + worker) % 80)
    os.environ.update(describe({}).environment)
    del os.environ[LAUNCHER_VARIABLE], os.environ[SECRET_VARIABLE]
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    try:
        yield
    finally:
        rclpy.shutdown()
        os.environ.clear()
        os.environ.update(before)


def plain_environment():
    """As a user's: the test's own loopback settings must not be what protects a graph."""
    return {k: v for k, v in os.environ.items() if not k.startswith(("FAST", "ROS_AUTO"))}


class Team:
    def __init__(self, folder):
        self.namespace, self.log = f"t{uuid.uuid4().hex[:8]}", folder / "log"
        self.log.touch()
        remove_half_made_ports()
        self.node = rclpy.create_node("probe", namespace=self.namespace)
        self.executor = EventsExecutor()
        self.executor.add_node(self.node)
        self.got, self.process = defaultdict(list), None
        for topic, kind in TOPICS.items():
            self.listen(topic, kind)
        self.commander = self.node.create_publisher(String, "commander/text", 1000)
        self.navigator = self.node.create_publisher(String, "navigator/text", 10)

    def listen(self, topic, kind):
        self.node.create_subscription(kind, topic, self.got[topic].append, 1000)

    def start(self, *arguments, wait=True, environment=None):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [MFD, "up", f"namespace:={self.namespace}", *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.log.parent,
                env=plain_environment() | (environment or {}),
            )
        if wait:
            self.until(
                lambda: "Ready" in self.log.read_text() and self.commander.get_subscription_count()
            )
        if wait and "consoles:=false" not in arguments:
            self.until(lambda: "/experimenter/" in self.log.read_text())
        return self

    @property
    def bag(self):
        (folder,) = self.log.parent.glob("mfd_runs/*")
        return folder

    def end(self):
        self.stop()
        self.executor.shutdown(0)
        self.node.destroy_node()

    def stop(self):
        if self.process is None:
            return
        self.process.terminate()
        self.process.wait(20)

    def until(self, condition, timeout=40):
        deadline = time.monotonic() + timeout
        while not condition():
            assert time.monotonic() < deadline, self.log.read_text()
            self.executor.spin_once(0.02)

    def idle(self, seconds):
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def say(self, text):
        self.commander.publish(String(data=text))

    def order(self, text, timeout=40):
        """Says it, and gives the first reply that is not a promise to do it."""
        told = len(self.got["dm/to_commander"])

        def outcomes():
            return [e.data for e in self.got["dm/to_commander"][told:] if e.data[:6] != "I will"]

        self.say(text)
        self.until(outcomes, timeout)
        return outcomes()[0]

    def texts(self, topic="dm/to_commander"):
        return [message.data for message in self.got[topic]]

    def until_told(self, words):
        self.until(lambda: any(words in text for text in self.texts()))

    def start_moving(self):
        self.say("move forward 10 meters")
        self.until(lambda: self.got["odom"] and self.pose.x > 0.15)

    def is_still_for(self, seconds):
        self.idle(1)
        pose = self.pose
        self.idle(seconds)
        return self.pose == pose

    @property
    def pose(self):
        return messages.pose(self.got["odom"][-1])

    @property
    def children(self):
        found = {}
        for child in psutil.Process(self.process.pid).children():
            try:
                found[child.cmdline()[3]] = child
            except (psutil.Error, IndexError):  # it has died
                continue
        return found
