"""The manager's dealings with the navigator: relaying steps, and accounting for each report."""

from collections.abc import Callable, Sequence

from dialogue_structure_ros.dialogue.utterance import (
    TO_NAVIGATOR,
    Structure,
    Utterance,
)
from dialogue_structure_ros.manager.language.reports import Report, read_report
from dialogue_structure_ros.manager.lines import PREVIOUS_LINE, UNANSWERED, Line, Outbox
from dialogue_structure_ros.manager.orders import Order, Orders
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.steps import (
    THEN,
    Move,
    MoveUntilBlocked,
    SendImage,
    Stop,
    Visit,
    is_then,
    parse_step,
)


class RightFloor:
    def __init__(
        self,
        settings: ManagerSettings,
        outbox: Outbox,
        pose: Callable[[], Pose | None],
    ) -> None:
        self.orders = Orders(automatic=settings.automatic_navigator)
        self.has_contact = True
        self.open_remark: Report | None = None
        self.previous_place: Pose | None = None
        self.on_failure: Callable[[], None] = lambda: None
        self._patience = settings.navigator_patience
        self._outbox, self._pose = outbox, pose
        self._order_of_key: dict[int, Order] = {}
        self._adopted: Order | None = None
        self._continues = False
        self._quiet_since = 0.0
        self._quiet_pose: Pose | None = None
        self._silence_reported = False

    def give(self, order: Order, now: float) -> None:
        if not self.orders.open:
            self._note_life(now)
        order.ids.add(order.source)
        self.orders.open.append(order)
        self.open_remark = None
        self._relay()

    def stop(self, source: str, now: float) -> None:
        self._call_off()
        self.give(Order(source, (Stop(),)), now)
        if not self.has_contact:
            self.orders.end(self.orders.open, "failed")

    def adopt(self, said: Utterance, structure: Structure | None, now: float) -> None:
        """Account for a line that a wizard has given the navigator, as for one of our own."""
        continues, self._continues = self._continues, is_then(said.text)
        if (step := parse_step(said.text)) is None:
            return
        is_overtaken = step == Stop() and any(
            order in self.orders.tasks for order in self._order_of_key.values()
        )
        if step == Stop():
            self._call_off()
        if not self.orders.open:
            self._note_life(now)
        order = self._adopted
        if not continues or order is None or order not in self.orders.tasks:
            order = self._adopted = Order(said.id, (), unit=structure.unit if structure else None)
            self.orders.open.append(order)
        order.steps += (step,)
        order.relayed += 1
        order.ids.add(said.id)
        if is_overtaken:  # a step of ours will reach the navigator after this stop
            self.stop(said.id, now)

    def retract(self, lines: Sequence[Line]) -> None:
        """These lines of ours will not be said, so their orders end short of them."""
        for line in lines:
            order = self._order_of_key.pop(line.key, None)
            if order is None or order.outcome or line.text == THEN:
                continue
            order.relayed -= 1
            order.steps = order.steps[: order.relayed]
            if not order.outstanding:
                self.orders.end([order], "cancelled")

    def note_id(self, key: int, id_: str) -> None:
        """Learn the id that one of our own lines was given."""
        if order := self._order_of_key.pop(key, None):
            order.ids.add(id_)

    def hear(self, said: Utterance, structure: Structure | None, now: float) -> None:
        self._note_life(now)
        report = read_report(said.text)
        if report.chatter:
            return
        order = self.orders.addressed_by(report, structure)
        if order is None:
            self._hear_unclaimed(said, report)
        elif order.is_stop:
            self.orders.end([order], "done")
            self._pass_on(said, "relayed")
        elif report.failed or report.stopped:
            self._fail(order, said, now)
        else:
            self._advance(order, said, report)
        self._relay()

    def watch(self, now: float) -> None:
        """A moving robot counts as word from the navigator."""
        pose, was = self._pose(), self._quiet_pose
        if pose and was and pose.change_from(was) > 0.1:
            self._note_life(now)
        if not self.orders.open:
            return
        oldest, quiet = self.orders.open[0], now - self._quiet_since
        if quiet > 3 * self._patience:
            had_tasks = bool(self.orders.tasks)
            self.orders.end(self.orders.open, "failed")
            if had_tasks:
                self.on_failure()
                self._outbox.tell(oldest.source, "ack-cant", "navigator_gave_up")
                self.stop(oldest.source, now)
        elif quiet > self._patience and not self._silence_reported:
            self._silence_reported = True
            self._outbox.tell(oldest.source, "ack-unsure", "navigator_silent")

    def drop_orders(self, reply: str, about: str | None) -> None:
        """A link has broken. The stop may not arrive, so no answer to it is awaited."""
        if self.orders.tasks:
            self.on_failure()
            self._outbox.add(TO_NAVIGATOR, str(Stop()), about, UNANSWERED)
            self._outbox.tell(about, "ack-cant", reply)
        self.orders.end(self.orders.open, "failed")
        self._order_of_key.clear()

    def _call_off(self) -> None:
        self.orders.end(self.orders.tasks, "cancelled")
        if not self.orders.automatic:  # a person answers several stops once
            self.orders.end(self.orders.open, "cancelled")

    def _note_life(self, now: float) -> None:
        self._quiet_since, self._quiet_pose, self._silence_reported = now, self._pose(), False

    def _pass_on(self, said: Utterance, reply: str) -> None:
        self._outbox.tell(said.id, "translation-l", reply, text=said.text.rstrip(" ."))

    def _relay(self) -> None:
        last = None
        for order, step in self.orders.due():
            if order is last:
                key = self._outbox.add(TO_NAVIGATOR, THEN, PREVIOUS_LINE, "link-next")
                self._order_of_key[key] = order
            travels = [isinstance(each, (Move, MoveUntilBlocked, Visit)) for each in order.steps]
            if any(travels) and order.relayed == travels.index(True) + 1:
                self.previous_place = self._pose()
            relation = f"translation-r-{'landmark' if isinstance(step, Visit) else 'direct'}"
            self._order_of_key[
                self._outbox.add(TO_NAVIGATOR, str(step), order.source, relation)
            ] = order
            last = order

    def _hear_unclaimed(self, said: Utterance, report: Report) -> None:
        if report.has_detail:
            self.open_remark = report
            self._pass_on(said, "relayed")
        elif report.sent:
            self._pass_on(said, "sent")
        elif not self.orders.automatic and not any(o.is_stop for o in self.orders.open):
            # With only a picture to come, a person's "done" can mean nothing else.
            if order := self.orders.addressed_by(Report(sent=True), None):
                self._advance(order, said, Report(sent=True))
            else:
                self._pass_on(said, "relayed")

    def _fail(self, order: Order, said: Utterance, now: float) -> None:
        """Every later step was given on the assumption that this one would succeed."""
        self.on_failure()
        later = [other for other in self.orders.tasks if other is not order]
        dropped = bool(later) or order.reported + 1 < len(order.steps)
        in_hand = any(other.outstanding for other in later) or len(order.outstanding) > 1
        self.orders.end([order], "failed")
        self.orders.end(later, "cancelled")
        if in_hand:
            self.stop(said.id, now)
        reply = "failed_and_dropped" if dropped else "failed"
        self._pass_on(said, reply)

    def _advance(self, order: Order, said: Utterance, report: Report) -> None:
        order.reported += self.orders.settled(order, report)
        finished = order.reported == len(order.steps)
        moved = any(step != SendImage() for step in order.steps)
        if finished:
            earlier = self.orders.open[: self.orders.open.index(order)]
            self.orders.end([order, *(other for other in earlier if other.is_stop)], "done")
        if report.has_detail:
            self._pass_on(said, "relayed")
        elif finished and moved:
            self._pass_on(said, "done_and_sent" if report.sent else "done")
        elif report.sent:
            self._pass_on(said, "sent")
        elif not self.orders.automatic:
            self._pass_on(said, "done")
