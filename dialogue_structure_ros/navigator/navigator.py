"""Takes lines of the restricted language, drives the robot, and reports on each step."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dialogue_structure_ros.navigator.choosing import motion_for
from dialogue_structure_ros.navigator.guard import BlindError, CannotContinueError, Guard
from dialogue_structure_ros.navigator.motions import Motion, ramped
from dialogue_structure_ros.navigator.slip import SlipWatch
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import STILL, Array, Pose, Velocity
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import Move, SendImage, Step, Stop, is_then, parse_step

_SENSOR_WAIT = 5.0
_STALL_SECONDS = 3.0
_GERUNDS = {"move": "moving", "turn": "turning"}
_PARTICIPLES = {"move": "moved", "turn": "turned"}
_INSISTING = (1.0, 60.0)
"""A step that is given again sooner was not an answer to the warning; later, it is forgotten."""
_REPORT_MAY_BE_LOST = 3.0


@dataclass(frozen=True)
class Outputs:
    drive: Callable[[Velocity], None]
    say: Callable[[str], None]


class Navigator:
    """Every step gets one report, unless a failure or a stop drops it from the queue.

    `now` is any steady clock, in seconds. Control runs on the odometry's own stamps.
    """

    def __init__(self, settings: NavigatorSettings, site: Site, outputs: Outputs) -> None:
        self.guard = Guard(settings)
        self.senses = self.guard.senses
        self.mapped: Callable[[], Array] = lambda: np.empty((0, 2))
        """Gives the occupied points of a map of the floor, in the odometry's frame."""
        self._settings, self._site, self._outputs = settings, site, outputs
        self._steps: deque[Step] = deque()
        self._motion: Motion | None = None
        self._slip = SlipWatch()
        self._warning: tuple[Step, float, BlindError] | None = None
        self._finished_at = -math.inf
        self._velocity = STILL
        self._step_began = 0.0
        self._odometry_came = -math.inf
        self._last_moved: tuple[float, Pose] | None = None
        self._picture_after: float | None = None

    def hear(self, line: str, now: float) -> None:
        if is_then(line):
            return
        step = parse_step(line)
        if isinstance(step, Stop):
            motion, extent = self._motion, self._motion and self._motion.extent()
            self.halt()
            after = f" after {_GERUNDS[motion.verb]} {extent}" if motion and extent else ""
            self._outputs.say(f"stopped{after}")
        elif step is None:
            self.fail("it is not in the navigator's language")
        else:
            if not self._steps:
                self._step_began = now
            self._steps.append(step)

    def halt(self) -> None:
        """Stop at once and drop every step, without a report."""
        self._steps.clear()
        self._end_motion()
        self._outputs.drive(STILL)

    def fail(self, cause: str) -> None:
        motion, extent = self._motion, self._motion and self._motion.extent()
        self.halt()
        outcome = f"could only {motion.verb} {extent}" if motion and extent else "can't do that"
        self._outputs.say(f"I {outcome}: {cause}")

    def cut_off(self, now: float) -> str | None:
        """Halts. Gives what to say once somebody can hear, worded so as to close no later order."""
        motion, extent = self._motion, self._motion and self._motion.extent()
        if self._steps:
            self.halt()
        finished_at, self._finished_at = self._finished_at, -math.inf
        if motion and extent:
            return f"When contact was lost, I had {_PARTICIPLES[motion.verb]} {extent}"
        if not motion and now - finished_at < _REPORT_MAY_BE_LOST:
            return "When contact was lost, I had carried out the last step that reached me"
        return None

    @property
    def step(self) -> Step | None:
        return self._steps[0] if self._steps else None

    @property
    def motion(self) -> Motion | None:
        return self._motion

    @property
    def is_busy(self) -> bool:
        return bool(self._steps)

    def wants_picture(self, taken_at: float) -> bool:
        """Only a frame from after the earlier steps shows what was asked for."""
        return self._picture_after is not None and taken_at >= self._picture_after

    def picture_sent(self, now: float) -> None:
        self._finish_step("sent", now)

    def on_odometry(self, time: float, pose: Pose, now: float) -> None:
        elapsed = time - self.senses.time if self.senses.has_odometry else 0.0
        self._odometry_came = now
        if self.senses.add_odometry(time, pose) and self._steps:
            self.fail("my odometry restarted")
        elif self._steps:
            try:
                self._advance(elapsed, now)
            except BlindError as error:
                self._warn(error, now)
            except CannotContinueError as error:
                self.fail(str(error))

    def watch(self, now: float) -> None:
        """Call several times a second, since a silent sensor calls nothing."""
        if not self._steps:
            return
        has_odometry = now - self._odometry_came <= self._settings.sensor_timeout
        if self._motion and not has_odometry:
            self.fail("my odometry has stopped")
        elif not self._motion and now - self._step_began > _SENSOR_WAIT:
            sensor = "lidar" if self._picture_after is None else "camera"
            sensor = sensor if has_odometry else "odometry"
            fault = self.guard.lidar_fault if sensor == "lidar" else ""
            self.fail(fault or f"I get nothing from my {sensor}")

    def _warn(self, blindness: BlindError, now: float) -> None:
        if blindness.is_turn or isinstance(self._steps[0], Move):
            self._warning = (self._steps[0], now, blindness)
            offer = "turn regardless from now on" if blindness.is_turn else "creep there blind"
            self.fail(f"{blindness}. Give me that step again, and I will {offer}")
        else:
            self.fail(str(blindness))

    def _heed_insistence(self, step: Step, now: float) -> None:
        warning, self._warning = self._warning, None
        if warning and warning[0] == step and _INSISTING[0] < now - warning[1] < _INSISTING[1]:
            self.guard.may_turn_blind |= warning[2].is_turn
            self.guard.may_move_blind = not warning[2].is_turn

    def _advance(self, elapsed: float, now: float) -> None:
        step, senses = self._steps[0], self.senses
        if isinstance(step, (SendImage, Stop)):
            if self._picture_after is None:
                self._picture_after = senses.time
            return
        if not self.guard.has_fresh_scan:
            if self._motion:
                raise CannotContinueError("my lidar has stopped")
            return
        if self._motion is None:
            self._heed_insistence(step, now)
            self._motion = motion_for(step, self._site, self.guard, self.mapped())
        wanted = self._motion.command()
        if overcount := self._slip.overcount(senses, is_last=wanted is None):
            self._motion.discount(*overcount)
            raise CannotContinueError("I am blocked by something that my lidar does not see")
        if wanted is None:
            self._outputs.drive(STILL)
            self._finish_step("done", now)
            return
        self._check_for_stall()
        self._velocity = Velocity(
            ramped(self._velocity.linear, wanted.linear, self._settings.acceleration * elapsed),
            ramped(
                self._velocity.angular, wanted.angular, self._settings.turn_acceleration * elapsed
            ),
        )
        self._outputs.drive(self._velocity)

    def _check_for_stall(self) -> None:
        time, pose = self.senses.time, self.senses.pose
        since, was = self._last_moved = self._last_moved or (time, pose)
        if pose.change_from(was) > 0.005:
            self._last_moved = (time, pose)
        elif time - since > _STALL_SECONDS:
            raise CannotContinueError("the robot is stuck or is not taking my commands")

    def _finish_step(self, report: str, now: float) -> None:
        self._steps.popleft()
        self._end_motion()
        self._step_began = self._finished_at = now
        self._outputs.say(report)

    def _end_motion(self) -> None:
        self._motion = self._last_moved = self._picture_after = None
        self._velocity, self._slip, self.guard.may_move_blind = STILL, SlipWatch(), False
