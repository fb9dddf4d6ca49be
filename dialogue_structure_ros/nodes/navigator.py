"""Runs the automatic navigator on a robot's topics."""

import math
import time

import numpy as np
import shapely
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import Image
from visualization_msgs.msg import MarkerArray

from dialogue_structure_ros.navigator.journey import Journey
from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.base import optional_path
from dialogue_structure_ros.nodes.floor_map import FloorMap
from dialogue_structure_ros.nodes.markers import markers
from dialogue_structure_ros.nodes.robot import RobotNode
from dialogue_structure_ros.nodes.tether import Tether
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site_file import load_site


class NavigatorNode(RobotNode):
    def __init__(self) -> None:
        super().__init__("navigator")
        self._site = load_site(optional_path(self.settings.site))
        outputs = Outputs(self.wheels.drive, lambda text: self._tether.say(text))
        self._navigator = Navigator(self.settings, self._site, outputs)
        self.attach(self._navigator.guard)
        self._map = FloorMap(self, self.frames)
        self._navigator.mapped = lambda: self._map.occupied(self.odometry_frame)
        self._markers = self.create_publisher(MarkerArray, topics.MARKERS, 1)
        self.every(0.2, lambda: self._navigator.watch(time.monotonic()))
        self.every(1.0, self._draw)
        self._tether: Tether = Tether(self, self._navigator, announces=self.settings.is_split)

    def on_pose(self, stamp: float, pose: Pose) -> None:
        self._navigator.on_odometry(stamp, pose, time.monotonic())

    def on_frame(self, serialised: bytes) -> None:
        if not self._navigator.wants_picture(math.inf):
            return
        frame = deserialize_message(serialised, Image)
        if self._navigator.wants_picture(messages.time_of(frame)) and self.send_picture(frame):
            self._navigator.picture_sent(time.monotonic())

    def warning(self) -> str:
        return self._map.fault(self.odometry_frame)

    def _draw(self) -> None:
        navigator = self._navigator
        if navigator.senses.has_odometry and self._markers.get_subscription_count():
            outline = shapely.get_coordinates(navigator.guard.body.outline)
            motion, step = navigator.motion, str(navigator.step or "")
            path = motion.path if isinstance(motion, Journey) else np.empty((0, 2))
            pose = navigator.senses.pose
            self._markers.publish(
                markers(self.odometry_frame, self._site, outline, pose, step, path)
            )
