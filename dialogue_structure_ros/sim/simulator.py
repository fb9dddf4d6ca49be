"""A round differential-drive robot in a static world."""

import math
from pathlib import Path

import numpy as np
import shapely
from numpy.typing import NDArray

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import DEFAULT_WORLD
from dialogue_structure_ros.sim import camera, lidar
from dialogue_structure_ros.sim.sdf import load_world
from dialogue_structure_ros.world.pose import STILL, Pose, Velocity, wrapped
from dialogue_structure_ros.world.scan import Scan

TICK = 0.05
ROBOT_RADIUS = 0.22
COMMAND_LIFETIME = 0.25
"""The robot halts when no command has come for this long, in simulated seconds."""

_BODY_HEIGHTS = (0.03, 0.65)
_TOP_SPEED = Velocity(2.0, 4.0)


class Simulator:
    """The robot starts at the world's origin, facing east. Time moves only in `tick`."""

    def __init__(self, world: Path = DEFAULT_WORLD) -> None:
        loaded = load_world(world)
        self._visuals = loaded.visuals
        self._lidar = lidar.Lidar(loaded.visuals)
        footprints = [shape.footprint(*_BODY_HEIGHTS) for shape in loaded.collisions]
        self.obstacles = shapely.union_all(footprints)
        self._out_of_bounds = self.obstacles.buffer(ROBOT_RADIUS)
        shapely.prepare(self._out_of_bounds)
        if shapely.contains_xy(self._out_of_bounds, 0, 0):
            raise InputError(world, "the robot starts at the origin, but something stands there")
        self.reset()
        self._ranges = (self.pose, self._lidar.ranges(self.pose))
        self._picture: tuple[Pose, NDArray[np.uint8]] | None = None

    def reset(self) -> None:
        """The clock goes back too, which tells every listener to forget what it has sensed."""
        self.time = 0.0
        self.pose = Pose()
        self.velocity = STILL
        self.collisions = 0
        self._command = STILL
        self._commanded_at = 0.0

    @property
    def is_driven(self) -> bool:
        return self._command != STILL

    def drive(self, command: Velocity) -> None:
        if not math.isfinite(command.linear + command.angular):
            command = STILL
        self._command = Velocity(
            max(-_TOP_SPEED.linear, min(command.linear, _TOP_SPEED.linear)),
            max(-_TOP_SPEED.angular, min(command.angular, _TOP_SPEED.angular)),
        )
        self._commanded_at = self.time

    def tick(self) -> None:
        self.time += TICK
        if self.time - self._commanded_at > COMMAND_LIFETIME + TICK / 2:
            self._command = STILL
        self.velocity = self._command
        if self.velocity == STILL:
            return
        travel, turn = self.velocity.linear * TICK, self.velocity.angular * TICK
        x = self.pose.x + travel * math.cos(self.pose.yaw + turn / 2)
        y = self.pose.y + travel * math.sin(self.pose.yaw + turn / 2)
        if shapely.contains_xy(self._out_of_bounds, x, y):
            self.collisions += 1
            x, y, self.velocity = self.pose.x, self.pose.y, Velocity(0.0, self.velocity.angular)
        self.pose = Pose(x, y, wrapped(self.pose.yaw + turn))

    def scan(self) -> Scan:
        if self._ranges[0] != self.pose:
            self._ranges = (self.pose, self._lidar.ranges(self.pose))
        return Scan(self.time, lidar.ANGLES, self._ranges[1])

    def picture(self) -> NDArray[np.uint8]:
        if self._picture is None or self._picture[0] != self.pose:
            self._picture = (self.pose, camera.render(self._visuals, self.pose))
        return self._picture[1]
