"""Takes lines of the restricted language, drives the robot, and reports on each step."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from dialogue_structure_ros.navigator.choosing import motion_for
from dialogue_structure_ros.navigator.motions import CannotContinueError, Motion
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.world.pose import STILL, Pose, Velocity
from dialogue_structure_ros.world.senses import Senses
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import SendImage, Step, Stop, is_then, parse_step

_SENSOR_WAIT = 5.0
_STALL_SECONDS = 3.0
_GERUNDS = {"move": "moving", "turn": "turning"}


@dataclass(frozen=True)
class Outputs:
    drive: Callable[[Velocity], None]
    say: Callable[[str], None]


class Navigator:
    """Every step gets one report, unless a failure or a stop drops it from the queue.

    `now` is any steady clock, in seconds. Control runs on the odometry's own stamps.
    """

    def __init__(self, settings: NavigatorSettings, site: Site, outputs: Outputs) -> None:
        self.senses = Senses()
        self._settings, self._site, self._outputs = settings, site, outputs
        self._steps: deque[Step] = deque()
        self._motion: Motion | None = None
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
            self.fail(f"I get nothing from my {sensor if has_odometry else 'odometry'}")

    def _advance(self, elapsed: float, now: float) -> None:
        step, senses = self._steps[0], self.senses
        if isinstance(step, (SendImage, Stop)):
            if self._picture_after is None:
                self._picture_after = senses.time
            return
        scan = senses.scan
        if scan is None or abs(senses.time - scan.time) > self._settings.sensor_timeout:
            if self._motion:
                raise CannotContinueError("my lidar has stopped")
            return
        self._motion = self._motion or motion_for(step, self._site, senses, self._settings)
        if (wanted := self._motion.command(senses)) is None:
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
        self._step_began = now
        self._outputs.say(report)

    def _end_motion(self) -> None:
        self._motion = self._last_moved = self._picture_after = None
        self._velocity = STILL


def ramped(current: float, wanted: float, step: float) -> float:
    """Speeding up is gradual. Slowing down is never held back."""
    so_far = abs(current) if current * wanted > 0 else 0.0
    return math.copysign(min(abs(wanted), so_far + step), wanted)
