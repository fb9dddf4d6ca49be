"""The policy: what to do about each thing that the commander says."""

from collections.abc import Sequence
from dataclasses import dataclass

from dialogue_structure_ros.dialogue.relations import family
from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    MAX_UTTERANCE_CHARACTERS,
    NAVIGATOR,
    TO_COMMANDER,
    TO_NAVIGATOR,
    Structure,
    Utterance,
    shortened,
)
from dialogue_structure_ros.manager.answers import Answers
from dialogue_structure_ros.manager.gaps import GapError, RefusalError
from dialogue_structure_ros.manager.held import Held, Instruction
from dialogue_structure_ros.manager.language.clause import Clause
from dialogue_structure_ros.manager.language.lexicon import Tag
from dialogue_structure_ros.manager.language.questions import Question
from dialogue_structure_ros.manager.language.segmenting import corrected
from dialogue_structure_ros.manager.language.understanding import Meaning, understand
from dialogue_structure_ros.manager.lines import Line, Outbox
from dialogue_structure_ros.manager.orders import Order
from dialogue_structure_ros.manager.planning import Context, Plan, plan, pose_after
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.manager.right_floor import RightFloor
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.steps import Move, SendImage, Step, Turn

MAX_OPEN_ORDERS = 50


@dataclass(frozen=True)
class Heard:
    """A commander's utterance. `link` is its predicted structure, where that is to be trusted."""

    id: str
    unit: int | None
    link: Structure | None
    now: float


class Manager:
    """Each call takes one event and returns the lines to say. `now` is any steady clock."""

    def __init__(
        self,
        settings: ManagerSettings | None = None,
        site: Site | None = None,
        replies: Replies | None = None,
    ) -> None:
        self._settings = settings = settings or ManagerSettings()
        self._replies = replies or Replies()
        self.outbox = Outbox()
        self.surroundings = around = Surroundings(site or Site(), settings)
        self.right_floor = RightFloor(settings, self._replies, self.outbox, lambda: around.pose)
        self._orders = self.right_floor.orders
        self._answers = Answers(around, self._replies)
        self._held: Held | None = None
        self._last_order: Order | None = None
        self._last_motion: Step | None = None
        self._pictures_after_moves = False

    @property
    def is_busy(self) -> bool:
        return bool(self._orders.open)

    def hear(self, said: Utterance, structure: Structure | None, now: float) -> list[Line]:
        """`structure` is None when the parser is down, or when a stop could not wait for it."""
        sure = structure and structure.unit_confidence >= self._settings.min_confidence
        link = structure if sure else None
        self._let_question_lapse(now)
        if said.stream == NAVIGATOR:
            failures = self.right_floor.failures
            self.right_floor.hear(said, link, now)
            if self.right_floor.failures != failures:
                self._held = None  # it too was meant for a place that the robot did not reach
        elif said.stream == COMMANDER:
            self._hear_commander(
                said.text, Heard(said.id, structure.unit if structure else None, link, now)
            )
        return self.outbox.take()

    def tick(self, now: float) -> list[Line]:
        self._let_question_lapse(now)
        self.right_floor.watch(now)
        return self.outbox.take()

    def lose_navigator(self) -> list[Line]:
        self._held = None
        self.right_floor.has_contact = False
        self.right_floor.drop_orders(
            "navigator_lost", next((o.source for o in self._orders.tasks), None)
        )
        return self.outbox.take()

    def start_afresh(self) -> list[Line]:
        """The utterances' ids have started again, so nothing can be linked to what went before."""
        self._held = None
        self.right_floor.drop_orders("floors_lost", about=None)
        return self.outbox.take()

    def _say(self, about: str, relation: str, reply: str, **fields: object) -> None:
        self.outbox.add(TO_COMMANDER, self._replies(reply, **fields), about, relation)

    def _let_question_lapse(self, now: float) -> None:
        if self._held and now - self._held.asked_at > self._settings.question_lifetime:
            self._say(self._held.source, "ack-cant", "question_lapsed")
            self._held = None

    def _hear_commander(self, text: str, heard: Heard) -> None:
        meaning = understand(shortened(text))
        if meaning.stop:
            self._stop(heard, "stopping")
        if len(text) > MAX_UTTERANCE_CHARACTERS:
            self._say(heard.id, "nack", "too_long", limit=MAX_UTTERANCE_CHARACTERS)
            return
        if meaning.cancel:
            self._cancel(heard)
        if meaning.ends_standing_order:
            self._pictures_after_moves = False
            self._say(heard.id, "ack-wilco", "standing_order_ended")
        if meaning.question:
            self._answer(meaning.question, heard)
        elif self._answers_navigator(meaning):
            self.right_floor.open_remark = None
            self.outbox.add(
                TO_NAVIGATOR, f"commander says: {text}", heard.id, "translation-r-direct"
            )
            self._say(heard.id, "ack", "passed_on")
        elif meaning.clauses:
            self._hear_clauses(meaning, heard)
        elif not (meaning.stop or meaning.cancel or meaning.ends_standing_order):
            self._hear_bare(meaning, heard, is_empty=not text.strip())

    def _answers_navigator(self, meaning: Meaning) -> bool:
        """Whether this is a short answer to something that a human navigator has just asked."""
        if not self.right_floor.open_remark or not self._orders.tasks or self._held:
            return False
        is_short = meaning.yes or meaning.no or bool(meaning.clauses)
        is_order = any(clause.verb or clause.is_picture for clause in meaning.clauses)
        return is_short and not is_order and not self._settings.automatic_navigator

    def _stop(self, heard: Heard, reply: str) -> None:
        self._held = None
        self.right_floor.stop(heard.id, heard.now)
        self._say(heard.id, "ack-wilco", reply)

    def _cancel(self, heard: Heard) -> None:
        tasks = self._orders.tasks
        order = self._orders.linked(heard.link, tasks)
        if self._held and (order is None or (heard.link and heard.link.unit == self._held.unit)):
            means_question = not tasks or (heard.link and heard.link.unit == self._held.unit)
            self._held = None
            if means_question:
                self._say(heard.id, "ack-wilco", "cancelled")
                return
        if not tasks:
            self._say(heard.id, "nack", "nothing_to_cancel")
        elif order is None or not self._withdraw(order, heard):
            self._stop(heard, "cancelled")  # unsure which is meant, so all of them go

    def _withdraw(self, order: Order, heard: Heard) -> bool:
        """Drop an order, with those that follow it, if the navigator has not yet been given it."""
        if order.relayed:
            return False
        dropped = self._orders.open[self._orders.open.index(order) :]
        self._orders.end(dropped, "cancelled")
        steps = self._replies.steps([step for each in dropped for step in each.steps])
        self._say(heard.id, "ack-wilco", "cancelled_waiting", steps=steps)
        return True

    def _answer(self, asked: Question, heard: Heard) -> None:
        if asked.topic == "progress":
            left = [step for order in self._orders.tasks for step in order.steps[order.reported :]]
            self._say(
                heard.id, "answer", "working" if left else "idle", steps=self._replies.steps(left)
            )
        elif answer := self._answers.to(asked):
            self.outbox.add(TO_COMMANDER, answer, heard.id, "answer")
        else:
            self._say(heard.id, "nar", "cannot_recognise")
            self._give(Instruction(()), (SendImage(),), heard)

    def _hear_bare(self, meaning: Meaning, heard: Heard, is_empty: bool) -> None:
        """A yes, a no, or nothing of substance."""
        held = self._held
        if held and meaning.no:
            self._held = None
            self._say(heard.id, "ack", "will_not")
        elif held and held.read_back and meaning.yes:
            self._accept(held.instruction, held.read_back, heard)
        elif held and held.gap and meaning.yes:
            self._ask(held.instruction, held.gap, heard)
        elif meaning.no and self._orders.tasks:
            self._stop(heard, "stopping")
        else:
            self._say(heard.id, "ack", "empty" if is_empty else "acknowledged")

    def _hear_clauses(self, meaning: Meaning, heard: Heard) -> None:
        clauses = meaning.clauses
        if self._orders.tasks and any(
            c.has(Tag.NOT) and c.verb for c in clauses if not c.is_picture
        ):
            if not any(clause.has(Tag.STOP, Tag.CANCEL) for clause in clauses):
                self._stop(heard, "stopping")  # "don't turn!" may be about the order under way
                return
        if self._held and self._follow_up(self._held, meaning, heard):
            return
        predicted = heard.link is not None and family(heard.link.relation) == "correction"
        is_fragment = len(clauses) == 1 and not clauses[0].verb and not clauses[0].is_picture
        is_fragment = is_fragment and not clauses[0].has(Tag.UNKNOWN, Tag.AGAIN, Tag.MORE)
        if self._last_order and (meaning.corrects or (predicted and is_fragment)):
            self._correct(self._last_order, clauses, is_fragment, heard)
        else:
            self._consider(Instruction(clauses), heard)

    def _follow_up(self, held: Held, meaning: Meaning, heard: Heard) -> bool:
        """Work the utterance into the held instruction. False if it is a new one instead."""
        first, rest = meaning.clauses[0], meaning.clauses[1:]
        if meaning.continues and (first.verb or first.is_picture):
            self._consider(
                held.instruction.extended(meaning.clauses), heard, confirm=held.gap is None
            )
            return True
        try:
            answered = held.answered(first)
        except GapError as narrower:
            self._ask(held.instruction, narrower, heard)
            return True
        if answered is None:
            return False
        # An answer with a verb of its own could be a fresh order. The structure says which; without
        # its word, the other held steps would be a guess.
        same_unit = heard.link is not None and heard.link.unit == held.unit
        others = [c for c in answered.clauses if not c.is_picture][1:]
        if first.verb and heard.link and not same_unit:
            return False
        confirm = bool(first.verb and others and not same_unit) or (
            held.gap is None and bool(others)
        )
        self._consider(answered.extended(rest), heard, confirm)
        return True

    def _correct(
        self, last: Order, clauses: Sequence[Clause], is_fragment: bool, heard: Heard
    ) -> None:
        order = self._orders.linked(heard.link, self._orders.tasks) or last
        moves = any(not clause.is_picture for clause in clauses)
        was_begun = order.relayed > 0
        if order.outcome is None and moves and not self._withdraw(order, heard):
            self._stop(heard, "stopping")
        if is_fragment and order.clauses:
            instruction = Instruction(tuple(corrected(order.clauses, clauses[0])))
            self._consider(instruction, heard, confirm=was_begun, question="confirm_from_here")
        else:
            partly_done = was_begun and order.outcome == "cancelled"
            self._consider(Instruction(tuple(clauses)), heard, partly_done, "confirm_from_here")

    def _start_pose(self) -> Pose | None:
        if not self._orders.open:
            return self.surroundings.pose
        return self._orders.open[-1].end_pose

    def _consider(
        self,
        instruction: Instruction,
        heard: Heard,
        confirm: bool = False,
        question: str = "confirm",
    ) -> None:
        last_order = self._last_order.asked_steps if self._last_order else ()
        context = Context(
            self.surroundings,
            self._start_pose(),
            last_order,
            self._last_motion,
            self.right_floor.previous_place,
        )
        try:
            planned = plan(instruction.clauses, instruction.chosen, context)
        except GapError as gap:
            self._ask(instruction, gap, heard)
            return
        except RefusalError as refusal:
            self._held = None
            self._say(heard.id, "nack", refusal.reply, **refusal.fields)
            return
        if not planned.moves:
            self._accept(instruction, planned, heard)
            return
        if planned.unknown_words:
            question = "confirm_unknown"
        elif self._is_large(planned.steps):
            question = "confirm_large"
        elif not confirm:
            if planned.sure:
                self._accept(instruction, planned, heard)
                return
            question = "confirm"
        self._hold(instruction, heard, read_back=planned)
        words = " ".join(planned.unknown_words[:6])
        self._say(
            heard.id, "req-clar", question, steps=self._replies.steps(planned.steps), words=words
        )

    def _is_large(self, steps: Sequence[Step]) -> bool:
        metres = sum(step.metres for step in steps if isinstance(step, Move))
        degrees = max((step.degrees for step in steps if isinstance(step, Turn)), default=0)
        return (
            metres > self._settings.confirm_above_metres
            or degrees > self._settings.confirm_above_degrees
        )

    def _hold(
        self,
        instruction: Instruction,
        heard: Heard,
        gap: GapError | None = None,
        read_back: Plan | None = None,
    ) -> None:
        self._held = Held(instruction, heard.id, heard.unit, heard.now, gap, read_back)

    def _ask(self, instruction: Instruction, gap: GapError, heard: Heard) -> None:
        self._hold(instruction, heard, gap)
        options = self._answers.located(gap.options, gap.pose, "list_or")
        self._say(heard.id, "req-clar", gap.reply, options=options, **gap.fields)

    def _accept(self, instruction: Instruction, planned: Plan, heard: Heard) -> None:
        self._held = None
        if planned.starts_standing_order:
            self._pictures_after_moves = True
            self._say(heard.id, "ack-wilco", "standing_order")
        if planned.steps:
            self._give(instruction, tuple(planned.steps), heard)

    def _give(self, instruction: Instruction, steps: tuple[Step, ...], heard: Heard) -> None:
        if not self.right_floor.has_contact:
            self._say(heard.id, "ack-cant", "navigator_absent")
            return
        if len(self._orders.open) >= MAX_OPEN_ORDERS:
            self._say(heard.id, "ack-cant", "too_many_orders")
            return
        add_picture = self._pictures_after_moves and steps[-1] != SendImage()
        order = Order(
            heard.id,
            (*steps, SendImage()) if add_picture else steps,
            asked_steps=steps,
            clauses=instruction.clauses,
            unit=heard.unit,
            end_pose=pose_after(self._start_pose(), steps),
        )
        reply = "will_do_next" if self._orders.tasks else "will_do"
        self._last_order = order
        self._last_motion = next(
            (s for s in reversed(steps) if s != SendImage()), self._last_motion
        )
        self.right_floor.give(order, heard.now)
        self._say(heard.id, "ack-wilco", reply, steps=self._replies.steps(order.steps))
