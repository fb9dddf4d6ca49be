"""The orders that are under way, and which of their steps the navigator has been given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.manager.language.clause import Clause
from dialogue_structure_ros.manager.language.reports import Report
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.steps import SendImage, Step, Stop

Outcome = Literal["done", "failed", "cancelled"]


@dataclass(eq=False)
class Order:
    """`source` is the utterance that gave it, and `ids` are all those known to belong to it."""

    source: str
    steps: tuple[Step, ...]
    asked_steps: tuple[Step, ...] = ()  # without what a standing order added
    clauses: tuple[Clause, ...] = ()
    unit: int | None = None
    end_pose: Pose | None = None
    ids: set[str] = field(default_factory=set)
    relayed: int = 0
    reported: int = 0
    outcome: Outcome | None = None

    @property
    def is_stop(self) -> bool:
        return self.steps == (Stop(),)

    @property
    def outstanding(self) -> tuple[Step, ...]:
        return self.steps[self.reported : self.relayed]


class Orders:
    """An `automatic` navigator reports on every step, and gets the next one only then.

    So nothing is on its way to the robot when a step fails. A person is given each order whole, at
    once, and so is a program if `whole` is set, which lets a wizard approve the order as one.
    """

    def __init__(self, automatic: bool) -> None:
        self.automatic, self.whole = automatic, False
        self.open: list[Order] = []

    @property
    def tasks(self) -> list[Order]:
        return [order for order in self.open if not order.is_stop]

    def due(self) -> Iterator[tuple[Order, Step]]:
        """The steps to relay now. A stop is never held back."""
        one_at_a_time = self.automatic and not self.whole
        for order in self.open:
            while order.relayed < len(order.steps):
                if one_at_a_time and not order.is_stop and any(o.outstanding for o in self.open):
                    break
                order.relayed += 1
                yield order, order.steps[order.relayed - 1]

    def end(self, orders: Sequence[Order], outcome: Outcome) -> None:
        for order in list(orders):
            self.open.remove(order)
            order.outcome = outcome

    def settled(self, order: Order, report: Report) -> int:
        return report.settles([step == SendImage() for step in order.outstanding], self.automatic)

    def linked(self, structure: Structure | None, among: Sequence[Order]) -> Order | None:
        """The order that a predicted link points to, provided that it is one of `among`."""
        if structure is None or structure.antecedent is None:
            return None
        by_antecedent = [order for order in among if structure.antecedent in order.ids]
        by_unit = [order for order in among if order.unit == structure.unit]
        return next(iter(by_antecedent or by_unit), None)

    def addressed_by(self, report: Report, structure: Structure | None) -> Order | None:
        """The predicted order if the report fits it, or else the oldest that it fits."""
        waiting = [order for order in self.open if order.outstanding]
        stops = [order for order in waiting if order.is_stop]
        if stops and report.stopped:
            return stops[0]
        if stops and self.automatic:
            return None  # it is about a step that the stop has overtaken
        if self.automatic:
            waiting = waiting[:1]  # a program takes its steps in turn
        if report.failed or report.stopped:
            fitting = [order for order in waiting if not order.is_stop]
        else:
            fitting = [order for order in waiting if self.settled(order, report)]
        return self.linked(structure, fitting) or next(iter(fitting), None)
