"""From an instruction to an order: carry it out, ask about it, read it back or refuse it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.manager.answers import Answers
from dialogue_structure_ros.manager.gaps import GapError, RefusalError
from dialogue_structure_ros.manager.held import Held, Instruction
from dialogue_structure_ros.manager.lines import Outbox
from dialogue_structure_ros.manager.orders import Order
from dialogue_structure_ros.manager.planning import Context, Plan, plan, pose_after
from dialogue_structure_ros.manager.right_floor import RightFloor
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.steps import Move, SendImage, Step, Turn

MAX_OPEN_ORDERS = 50


@dataclass(frozen=True)
class Heard:
    """A commander's utterance. `link` is its predicted structure, where that is to be trusted."""

    id: str
    unit: int | None
    link: Structure | None
    now: float
    is_doubtful: bool = False

    def is_in(self, unit: int | None) -> bool:
        return self.link is not None and unit is not None and self.link.unit == unit


class Instructions:
    def __init__(
        self,
        settings: ManagerSettings,
        around: Surroundings,
        answers: Answers,
        navigator: RightFloor,
        outbox: Outbox,
    ) -> None:
        self.held: Held | None = None
        self.last_order: Order | None = None
        self.pictures_after_moves = False
        self._last_motion: Step | None = None
        self._settings, self._around, self._navigator = settings, around, navigator
        self._answers, self._tell, self._replies = answers, outbox.tell, outbox.replies

    def consider(self, instruction: Instruction, heard: Heard, confirm: str | None = None) -> None:
        """`confirm` names a question to ask first, however clear the instruction is."""
        if heard.is_doubtful:
            instruction = replace(instruction, maybe_misheard=True)
        context = Context(
            self._around,
            self._start_pose(),
            self.last_order.asked_steps if self.last_order else (),
            self._last_motion,
            self._navigator.previous_place,
        )
        self.held = None
        try:
            planned = plan(instruction.clauses, instruction.chosen, context)
        except GapError as gap:
            self.ask(instruction, gap, heard)
        except RefusalError as refusal:
            self._tell(heard.id, "nack", refusal.reply, **refusal.fields)
        else:
            question = self._doubt(planned, confirm) if planned.moves else None
            if instruction.maybe_misheard and not planned.steps:
                self._tell(heard.id, "req-repeat", "say_again")
            elif question := question or ("confirm_heard" if instruction.maybe_misheard else None):
                self.held = Held(instruction, heard.id, heard.unit, heard.now, read_back=planned)
                steps, words = self._replies.steps(planned.steps), planned.unknown_words[:6]
                self._tell(heard.id, "req-clar", question, steps=steps, words=" ".join(words))
            else:
                self.accept(instruction, planned, heard)

    def ask(self, instruction: Instruction, gap: GapError, heard: Heard) -> None:
        self.held = Held(instruction, heard.id, heard.unit, heard.now, gap)
        options = self._answers.located(gap.options, gap.pose, "list_or")
        self._tell(heard.id, "req-clar", gap.reply, options=options, **gap.fields)

    def accept(self, instruction: Instruction, planned: Plan, heard: Heard) -> None:
        self.held = None
        if planned.starts_standing_order:
            self.pictures_after_moves = True
            self._tell(heard.id, "ack-wilco", "standing_order")
        if planned.steps:
            self.give(instruction, tuple(planned.steps), heard)

    def give(self, instruction: Instruction, steps: tuple[Step, ...], heard: Heard) -> None:
        orders = self._navigator.orders
        if not self._navigator.has_contact:
            self._tell(heard.id, "ack-cant", "navigator_absent")
            return
        if len(orders.open) >= MAX_OPEN_ORDERS:
            self._tell(heard.id, "ack-cant", "too_many_orders")
            return
        self.last_order = order = Order(
            heard.id,
            _with_pictures(steps) if self.pictures_after_moves else steps,
            asked_steps=steps,
            clauses=instruction.clauses,
            unit=heard.unit,
            end_pose=pose_after(self._start_pose(), steps),
        )
        motions = [step for step in steps if step != SendImage()]
        self._last_motion = motions[-1] if motions else self._last_motion
        reply = "will_do_next" if orders.tasks else "will_do"
        self._navigator.give(order, heard.now)
        self._tell(heard.id, "ack-wilco", reply, steps=self._replies.steps(order.steps))

    def forget(self) -> None:
        self.last_order, self._last_motion, self.pictures_after_moves = None, None, False

    def let_question_lapse(self, now: float) -> None:
        if self.held and now - self.held.asked_at > self._settings.question_lifetime:
            self._tell(self.held.source, "ack-cant", "question_lapsed")
            self.held = None

    def _start_pose(self) -> Pose | None:
        under_way = self._navigator.orders.tasks
        return under_way[-1].end_pose if under_way else self._around.pose

    def _doubt(self, planned: Plan, confirm: str | None) -> str | None:
        if planned.unknown_words:
            return "confirm_unknown"
        if self._is_large(planned.steps):
            return "confirm_large"
        if self._around.situation.is_one_of("style", self._settings.confirm_in_styles):
            return confirm or "confirm_overheard"
        return confirm or (None if planned.sure else "confirm")

    def _is_large(self, steps: Sequence[Step]) -> bool:
        metres = sum(step.metres for step in steps if isinstance(step, Move))
        turns = [step for step in steps if isinstance(step, Turn)]
        degrees = max(
            sum(t.degrees for t in turns if t.side == side) for side in ("left", "right", None)
        )
        limits = self._settings
        return metres > limits.confirm_above_metres or degrees > limits.confirm_above_degrees


def _with_pictures(steps: Sequence[Step]) -> tuple[Step, ...]:
    result: list[Step] = []
    for step, following in zip(steps, (*steps[1:], None), strict=True):
        result += [step] if SendImage() in (step, following) else [step, SendImage()]
    return tuple(result)
