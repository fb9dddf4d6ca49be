"""The navigator's queue of orders, and how far the robot has gone on the current step."""

import math
from dataclasses import dataclass

from dialogue_structure_ros.manager.language.reports import read_report
from dialogue_structure_ros.manager.left_floor import QUOTED_ANSWER
from dialogue_structure_ros.world.pose import Pose, wrapped
from dialogue_structure_ros.world.steps import SendImage, Stop, is_then, parse_step

_MOST_ORDERS = 200


@dataclass
class _Order:
    steps: list[str]
    ticked: int = 0


class Worklist:
    """A report closes steps here just as it does in the manager, however it was worded."""

    def __init__(self, automatic: bool) -> None:
        self.metres = self.radians = 0.0
        self._automatic = automatic
        self._orders: list[_Order] = []
        self._continues = False
        self._pose: Pose | None = None

    @property
    def orders(self) -> list[dict[str, object]]:
        return [{"steps": order.steps, "ticked": order.ticked} for order in self._orders]

    @property
    def has_tasks(self) -> bool:
        return any(not _is_stop(order) for order in self._orders)

    def give(self, line: str) -> None:
        continues, self._continues = self._continues, is_then(line)
        if self._continues or line.startswith(QUOTED_ANSWER):
            return
        if parse_step(line) == Stop():
            self._orders = [_Order([line])]
        elif continues and self.has_tasks:
            self._orders[-1].steps.append(line)
        else:
            if self._automatic:  # the stop that follows a broken link gets no report
                self._orders = [order for order in self._orders if not _is_stop(order)]
            if not self._orders:
                self.zero()
            self._orders = [*self._orders[1 - _MOST_ORDERS :], _Order([line])]

    def hear_report(self, text: str) -> None:
        report = read_report(text)
        if self._orders and _is_stop(self._orders[0]):
            if report.stopped:
                self._settle(self._orders[0], 1)
            if report.stopped or self._automatic:
                return
        if report.failed or report.stopped:
            self._orders.clear()
        for order in self._orders:
            pictures = [parse_step(step) == SendImage() for step in order.steps]
            if count := report.settles(pictures, self._automatic):
                self._settle(order, count)
                return

    def tick(self) -> str | None:
        """The Done key. Returns the report that is due, since "done" stands for a whole order."""
        if not self._orders:
            return "done"
        order = self._orders[0]
        if _is_stop(order):
            return "stopped"
        if parse_step(order.steps[order.ticked]) == SendImage():
            raise ValueError("This step asks for a picture. Press Send image.")
        if order.ticked + 1 == len(order.steps):
            return "done"
        order.ticked += 1
        self.zero()
        return None

    def move_to(self, pose: Pose) -> None:
        if self._pose:
            self.metres += pose.distance_to(self._pose.x, self._pose.y)
            self.radians += wrapped(pose.yaw - self._pose.yaw)
        self._pose = pose

    def zero(self) -> None:
        self.metres = self.radians = 0.0

    @property
    def progress(self) -> dict[str, float]:
        return {"metres": round(self.metres, 2), "degrees": round(math.degrees(self.radians))}

    def _settle(self, order: _Order, count: int) -> None:
        order.steps, order.ticked = order.steps[count:], max(0, order.ticked - count)
        self._orders = [each for each in self._orders if each.steps]
        self.zero()


def _is_stop(order: _Order) -> bool:
    return parse_step(order.steps[0]) == Stop()
