"""The dialogue manager as its users see it."""

from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, Structure, Utterance
from dialogue_structure_ros.manager.answers import Answers
from dialogue_structure_ros.manager.instructions import Heard, Instructions
from dialogue_structure_ros.manager.left_floor import LeftFloor
from dialogue_structure_ros.manager.lines import Line, Outbox
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.manager.right_floor import RightFloor
from dialogue_structure_ros.manager.surroundings import Surroundings
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.situations import LIFETIME, Situation
from dialogue_structure_ros.world.site import Site


class Manager:
    """Each call takes one event and returns the lines to say. `now` is any steady clock."""

    def __init__(
        self,
        settings: ManagerSettings | None = None,
        site: Site | None = None,
        replies: Replies | None = None,
    ) -> None:
        self._settings = settings = settings or ManagerSettings()
        self._situation_at = 0.0
        self.outbox = outbox = Outbox(replies or Replies())
        self.surroundings = around = Surroundings(site or Site(), settings)
        self.right_floor = RightFloor(settings, outbox, lambda: around.pose)
        answers = Answers(around, outbox.replies)
        self._instructions = Instructions(settings, around, answers, self.right_floor, outbox)
        self._left_floor = LeftFloor(self._instructions, answers, self.right_floor, outbox)
        # A held instruction too was meant for a place that the robot did not reach.
        self.right_floor.on_failure = self.drop_held

    @property
    def is_busy(self) -> bool:
        return bool(self.right_floor.orders.open)

    def trusts(self, structure: Structure | None) -> bool:
        return structure is not None and structure.unit_confidence >= self._settings.min_confidence

    def hear(self, said: Utterance, structure: Structure | None, now: float) -> list[Line]:
        """`structure` is None when the parser is down, or when a stop could not wait for it."""
        link = structure if self.trusts(structure) else None
        self._age(now)
        if said.stream == NAVIGATOR:
            self.right_floor.hear(said, link, now)
        elif said.stream == COMMANDER:
            unit = structure.unit if structure else None
            is_doubtful = said.confidence < self._settings.min_speech_confidence
            self._left_floor.hear(said.text, Heard(said.id, unit, link, now, is_doubtful))
        return self.outbox.take()

    def note_situation(self, situation: Situation, now: float) -> None:
        settings = self._settings
        self.surroundings.situation, self._situation_at = situation, now
        registers = {"formal": settings.formal_with, "casual": settings.casual_with}
        fitting = (
            name for name, with_ in registers.items() if situation.is_one_of("relation", with_)
        )
        self.outbox.register = next(fitting, "")

    def _age(self, now: float) -> None:
        self._instructions.let_question_lapse(now)
        if abs(now - self._situation_at) > LIFETIME:
            self.note_situation(Situation(), now)

    def tick(self, now: float) -> list[Line]:
        self._age(now)
        self.right_floor.watch(now)
        return self.outbox.take()

    def lose_navigator(self) -> list[Line]:
        self.right_floor.has_contact = False
        about = next((order.source for order in self.right_floor.orders.tasks), None)
        if about is None:
            self.outbox.tell(None, "ack-cant", "navigator_away")
        self.right_floor.drop_orders("navigator_lost", about)
        return self.outbox.take()

    def regain_navigator(self) -> list[Line]:
        self.right_floor.has_contact = True
        self.outbox.tell(None, "ack-understand", "navigator_back")
        return self.outbox.take()

    def start_afresh(self) -> list[Line]:
        """The utterances' ids have started again, so nothing can be linked to what went before."""
        self.drop_held()
        self.right_floor.drop_orders("floors_lost", about=None)
        return self.outbox.take()

    def forget(self) -> None:
        """A new commander has come, to whom nothing said or seen so far applies."""
        self._instructions.forget()
        self.surroundings.forget()
        self.note_situation(Situation(), 0.0)
        self.right_floor.previous_place = None

    def drop_held(self) -> None:
        self._instructions.held = None
