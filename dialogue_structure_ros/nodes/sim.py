"""Runs the embedded simulator."""

import math
import time

import numpy as np
from geometry_msgs.msg import Twist
from nav_msgs.msg import Odometry
from sensor_msgs.msg import Image, LaserScan
from std_msgs.msg import Header

from dialogue_structure_ros.msg import Trial
from dialogue_structure_ros.nodes import conversions, topics
from dialogue_structure_ros.nodes.base import LeanNode, declared, optional_path
from dialogue_structure_ros.nodes.peers import Peers
from dialogue_structure_ros.nodes.tf import SimulatedFrames
from dialogue_structure_ros.settings import DEFAULT_WORLD, SimSettings
from dialogue_structure_ros.sim import lidar
from dialogue_structure_ros.sim.simulator import TICK, Simulator
from dialogue_structure_ros.world.pose import STILL, Velocity

_TICKS_PER_SCAN = 2
_SHORTEST_PERIOD = 0.002


class SimNode(LeanNode):
    """Above real time, a moving robot waits for the command that answers each odometry message.

    So a slow controller slows the simulation instead of overshooting. The wait ends when real
    time catches up, which leaves a robot whose controller has died to its command timeout.
    """

    def __init__(self) -> None:
        super().__init__("sim")
        settings = declared(self, SimSettings())
        self._simulator = Simulator(optional_path(settings.world) or DEFAULT_WORLD)
        self._frame_period = 1 / settings.frame_rate
        self._ticks = 0
        self._ticked_at = self._framed_at = -math.inf
        self._answered = True
        self._odometry = self.create_publisher(Odometry, topics.ODOMETRY, 10)
        self._scans = self.create_publisher(LaserScan, topics.SCAN, 10)
        self._frames = self.create_publisher(Image, topics.CAMERA, 2)
        self.create_subscription(Twist, topics.CMD_VEL, self._on_command, topics.SENSOR)
        self.create_subscription(Trial, topics.TRIAL, self._on_trial, topics.DIALOGUE)
        self._tf = SimulatedFrames(self)
        self.every(max(TICK / settings.speed, _SHORTEST_PERIOD), self._tick)
        self._peers = Peers(self)

    def _on_command(self, message: Twist) -> None:
        self._simulator.drive(Velocity(message.linear.x, message.angular.z))
        self._answered = True

    def _on_trial(self, trial: Trial) -> None:
        if trial.event == Trial.START and trial.reset_robot:
            self._simulator.reset()

    def _tick(self) -> None:
        simulator, now = self._simulator, time.monotonic()
        if simulator.is_driven and not self._answered and now - self._ticked_at < 0.8 * TICK:
            return
        was_moving = simulator.velocity != STILL
        simulator.tick()
        self._ticks, self._ticked_at, self._answered = self._ticks + 1, now, False
        if self._ticks % _TICKS_PER_SCAN == 0:
            self._publish_scan()
        self._publish_odometry()
        came_to_rest = was_moving and not simulator.is_driven
        if came_to_rest or now - self._framed_at >= self._frame_period:
            self._framed_at = now
            if self._frames.get_subscription_count():
                self._publish_frame()

    def _header(self, frame: str) -> Header:
        return Header(stamp=conversions.stamp(self._simulator.time), frame_id=frame)

    def _publish_odometry(self) -> None:
        pose, velocity = self._simulator.pose, self._simulator.velocity
        message = Odometry(header=self._header("odom"), child_frame_id="base_link")
        place, orientation = message.pose.pose.position, message.pose.pose.orientation
        place.x, place.y = pose.x, pose.y
        orientation.z, orientation.w = math.sin(pose.yaw / 2), math.cos(pose.yaw / 2)
        message.twist.twist.linear.x = velocity.linear
        message.twist.twist.angular.z = velocity.angular
        self._odometry.publish(message)
        self._tf.follow(message)

    def _publish_scan(self) -> None:
        message = LaserScan(
            header=self._header("base_link"),
            angle_min=float(lidar.ANGLES[0]),
            angle_max=float(lidar.ANGLES[-1]),
            angle_increment=lidar.BEAM_SPACING,
            scan_time=_TICKS_PER_SCAN * TICK,
            range_min=0.05,
            range_max=lidar.MAX_RANGE,
        )
        message.ranges.frombytes(self._simulator.scan().ranges.astype(np.float32).tobytes())
        self._scans.publish(message)

    def _publish_frame(self) -> None:
        pixels = self._simulator.picture()
        height, width, channels = pixels.shape
        message = Image(
            header=self._header("camera"),
            height=height,
            width=width,
            encoding="rgb8",
            step=width * channels,
        )
        message.data.frombytes(pixels.tobytes())
        self._frames.publish(message)
