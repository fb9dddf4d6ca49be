"""The manager's dealings with the commander: what each utterance does to what is under way."""

from collections.abc import Sequence

from dialogue_structure_ros.dialogue.relations import family
from dialogue_structure_ros.dialogue.utterance import (
    MAX_UTTERANCE_CHARACTERS,
    TO_COMMANDER,
    TO_NAVIGATOR,
    shortened,
)
from dialogue_structure_ros.manager.answers import Answers
from dialogue_structure_ros.manager.gaps import GapError
from dialogue_structure_ros.manager.held import Held, Instruction
from dialogue_structure_ros.manager.instructions import Heard, Instructions
from dialogue_structure_ros.manager.language.clause import Clause
from dialogue_structure_ros.manager.language.questions import Question
from dialogue_structure_ros.manager.language.segmenting import corrected
from dialogue_structure_ros.manager.language.understanding import Meaning, understand
from dialogue_structure_ros.manager.lines import Outbox
from dialogue_structure_ros.manager.orders import Order
from dialogue_structure_ros.manager.right_floor import RightFloor
from dialogue_structure_ros.world.steps import SendImage

QUOTED_ANSWER = "commander says: "


class LeftFloor:
    def __init__(
        self, instructions: Instructions, answers: Answers, navigator: RightFloor, outbox: Outbox
    ) -> None:
        self._instructions, self._answers, self._navigator = instructions, answers, navigator
        self._orders, self._outbox, self._tell = navigator.orders, outbox, outbox.tell

    def hear(self, text: str, heard: Heard) -> None:
        meaning = understand(shortened(text))
        if meaning.stop:
            self._stop(heard, "stopping")
        if len(text) > MAX_UTTERANCE_CHARACTERS:
            self._tell(heard.id, "nack", "too_long", limit=MAX_UTTERANCE_CHARACTERS)
            return
        if meaning.cancel:
            self._cancel(heard)
        if heard.is_doubtful and self._must_be_repeated(meaning):
            self._tell(heard.id, "req-repeat", "say_again")
            return
        if meaning.ends_standing_order:
            self._instructions.pictures_after_moves = False
            self._tell(heard.id, "ack-wilco", "standing_order_ended")
        if meaning.question:
            self._answer(meaning.question, heard)
        elif self._answers_navigator(meaning):
            self._navigator.open_remark = None
            self._outbox.add(TO_NAVIGATOR, QUOTED_ANSWER + text, heard.id, "translation-r-direct")
            self._tell(heard.id, "ack", "passed_on")
        elif meaning.clauses:
            self._hear_clauses(meaning, heard)
        elif not (meaning.stop or meaning.cancel or meaning.ends_standing_order):
            self._hear_bare(meaning, heard, is_empty=not text.strip())

    def _must_be_repeated(self, meaning: Meaning) -> bool:
        """Of doubtful speech, an order is read back and a refusal obeyed. The rest is asked for."""
        confirms = meaning.yes and self._instructions.held is not None and not meaning.clauses
        acts = meaning.question or meaning.ends_standing_order or self._answers_navigator(meaning)
        return confirms or bool(acts)

    def _answers_navigator(self, meaning: Meaning) -> bool:
        """Whether this is a short answer to something that a human navigator has just asked."""
        remark = self._navigator.open_remark
        if not remark or not self._orders.tasks or self._instructions.held:
            return False
        if (meaning.no and not remark.asks) or any(c.forbids_motion for c in meaning.clauses):
            return False  # it may be meant to halt the robot
        is_short = meaning.yes or meaning.no or bool(meaning.clauses)
        is_order = any(clause.verb or clause.is_picture for clause in meaning.clauses)
        return is_short and not is_order and not self._orders.automatic

    def _stop(self, heard: Heard, reply: str) -> None:
        self._instructions.held = None
        self._navigator.stop(heard.id, heard.now)
        self._tell(heard.id, "ack-wilco", reply)

    def _cancel(self, heard: Heard) -> None:
        tasks, held = self._orders.tasks, self._instructions.held
        self._instructions.held = None
        about_an_order = any(heard.is_in(order.unit) for order in tasks)
        if held and (not tasks or (heard.is_in(held.unit) and not about_an_order)):
            self._tell(heard.id, "ack-wilco", "cancelled")
        elif not tasks:
            self._tell(heard.id, "nack", "nothing_to_cancel")
        elif not (order := self._order_meant(heard)) or not self._withdraw(order, heard):
            self._stop(heard, "cancelled")  # it has begun, or we are unsure which is meant

    def _order_meant(self, heard: Heard) -> Order | None:
        """Where one unit holds several orders, a follow-up is about its latest."""
        return self._orders.linked(heard.link, self._orders.tasks[::-1])

    def _withdraw(self, order: Order, heard: Heard) -> bool:
        """Drop an order, with those that follow it, if the navigator has not yet been given it."""
        if order.relayed:
            return False
        dropped = self._orders.open[self._orders.open.index(order) :]
        self._orders.end(dropped, "cancelled")
        steps = self._outbox.replies.steps([step for each in dropped for step in each.steps])
        self._tell(heard.id, "ack-wilco", "cancelled_waiting", steps=steps)
        return True

    def _answer(self, asked: Question, heard: Heard) -> None:
        if asked.topic == "progress":
            left = [step for order in self._orders.tasks for step in order.steps[order.reported :]]
            steps = self._outbox.replies.steps(left)
            self._tell(heard.id, "answer", "working" if left else "idle", steps=steps)
        elif answer := self._answers.to(asked):
            self._outbox.add(TO_COMMANDER, answer, heard.id, "answer")
        else:
            self._tell(heard.id, "nar", "cannot_recognise")
            self._instructions.give(Instruction(()), (SendImage(),), heard)

    def _hear_bare(self, meaning: Meaning, heard: Heard, is_empty: bool) -> None:
        """A yes, a no, or nothing of substance."""
        held = self._instructions.held
        if held and meaning.no:
            self._instructions.held = None
            self._tell(heard.id, "ack", "will_not")
        elif held and held.read_back and meaning.yes:
            self._instructions.accept(held.instruction, held.read_back, heard)
        elif held and held.gap and meaning.yes:
            self._instructions.ask(held.instruction, held.gap, heard)
        elif meaning.no and self._orders.tasks:
            self._stop(heard, "stopping")
        else:
            self._tell(heard.id, "ack", "empty" if is_empty else "acknowledged")

    def _hear_clauses(self, meaning: Meaning, heard: Heard) -> None:
        clauses, held, last = (
            meaning.clauses,
            self._instructions.held,
            self._instructions.last_order,
        )
        if self._orders.tasks and any(clause.forbids_motion for clause in clauses):
            self._stop(heard, "stopping")  # "don't turn!" may be about the order under way
            return
        if held and self._follow_up(held, meaning, heard):
            return
        predicted = heard.link is not None and family(heard.link.relation) == "correction"
        is_fragment = len(clauses) == 1 and clauses[0].is_fragment
        if last and (meaning.corrects or (predicted and is_fragment)):
            self._correct(self._order_meant(heard) or last, clauses, heard)
        else:
            self._instructions.consider(Instruction(clauses), heard)

    def _follow_up(self, held: Held, meaning: Meaning, heard: Heard) -> bool:
        """Work the utterance into the held instruction. False if it is a new one instead."""
        first, rest = meaning.clauses[0], meaning.clauses[1:]
        was_read_back = held.read_back is not None
        if meaning.continues and (first.verb or first.is_picture):
            longer = held.instruction.extended(meaning.clauses)
            self._instructions.consider(longer, heard, "confirm" if was_read_back else None)
            return True
        try:
            answered = held.answered(first)
        except GapError as narrower:
            self._instructions.ask(held.instruction, narrower, heard)
            return True
        # An answer with a verb of its own could be a fresh order. The structure says which; without
        # its word, the other held motions would be a guess.
        if answered is None or (first.verb and heard.link and not heard.is_in(held.unit)):
            return False
        has_other_motions = sum(not clause.is_picture for clause in answered.clauses) > 1
        in_doubt = was_read_back or (first.verb is not None and not heard.is_in(held.unit))
        confirm = "confirm" if has_other_motions and in_doubt else None
        self._instructions.consider(answered.extended(rest), heard, confirm)
        return True

    def _correct(self, order: Order, clauses: Sequence[Clause], heard: Heard) -> None:
        """Once the robot has begun, only the commander can say what is still wanted."""
        in_doubt, had_ended = order.relayed > 0, order.outcome is not None
        moves = any(not clause.is_picture for clause in clauses)
        if not had_ended and moves and not self._withdraw(order, heard):
            self._stop(heard, "stopping")
        if len(clauses) == 1 and clauses[0].is_fragment and order.clauses:
            clauses = corrected(order.clauses, clauses[0])
            in_doubt |= had_ended  # it would bring back an order that was called off
        elif order.outcome != "cancelled":
            in_doubt = False
        confirm = "confirm_from_here" if in_doubt else None
        self._instructions.consider(Instruction(tuple(clauses)), heard, confirm)
