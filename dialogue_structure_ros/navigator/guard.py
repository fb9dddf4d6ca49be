"""How far and how fast the robot may go, given what its lidar sees and cannot see."""

import math

import numpy as np

from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.body import Body
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.written_numbers import corners

CREEPING_SPEED = 0.1
_ALL_ROUND = np.radians(np.arange(0, 360, 30))


class CannotContinueError(Exception):
    """Its message is the cause, in words for the commander."""


class BlindError(CannotContinueError):
    """The robot would go where it cannot see, and has not been told to."""

    def __init__(self, is_turn: bool) -> None:
        where = "all that my corners would sweep" if is_turn else "that way"
        super().__init__(f"my lidar cannot see {where}")
        self.is_turn = is_turn


class Guard:
    def __init__(self, settings: NavigatorSettings) -> None:
        self.settings = settings
        self.body = Body(settings.robot_radius, corners(settings.footprint))
        self.senses = Senses(self.body)
        self.speed_limit = math.inf
        """For the kind of place that the robot seems to be in."""
        self.may_move_blind = self.may_turn_blind = False
        self.lidar_fault = ""
        """Why the scans that do come cannot be used."""

    @property
    def has_fresh_scan(self) -> bool:
        senses = self.senses
        if not (senses.has_odometry and senses.scan):
            return False
        return abs(senses.time - senses.scan.time) <= self.settings.sensor_timeout

    def room(self, backward: bool = False) -> float:
        if not (self._sees(backward) or self.may_move_blind):
            raise BlindError(is_turn=False)
        return self.senses.free_distance(self.body, backward)

    def top_speed(self, backward: bool = False) -> float:
        blind_limit = math.inf if self._sees(backward) else CREEPING_SPEED
        return min(self.settings.max_speed, self.speed_limit, blind_limit)

    def room_to_turn(self, to_left: bool) -> float:
        if self.body.is_round:
            return math.inf
        if not (self.may_turn_blind or all(map(self.senses.can_see, _ALL_ROUND))):
            raise BlindError(is_turn=True)
        return self.body.free_turn(self.senses.pose.to_local(self.senses.obstacles()), to_left)

    def _sees(self, backward: bool) -> bool:
        return self.senses.can_see(math.pi if backward else 0.0)
