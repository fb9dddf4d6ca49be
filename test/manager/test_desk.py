"""The manager under a wizard."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.dialogue.utterance import Utterance
from dialogue_structure_ros.manager.desk import Desk
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.settings import ManagerSettings

REPLIES = Replies()


class Floors:
    """Numbers each line, and gives the desk its own lines back as the floors node would."""

    def __init__(self, mode, automatic=False):
        settings = ManagerSettings(automatic_navigator=automatic)
        self.desk = Desk(Manager(settings, replies=REPLIES), mode)
        self.count, self.now, self.choices = 0, 0.0, []

    def hear(self, stream, text):
        self.count += 1
        self.desk.hear(Utterance(str(self.count), stream, text), None, self.now)
        return self.said()

    def said(self):
        outcome = self.desk.take()
        self.choices += [choice.verdict for choice in outcome.choices]
        later = []
        for line in outcome.lines:
            if line.key:
                self.count += 1
                self.desk.manager.right_floor.note_id(line.key, str(self.count))
            else:
                later += self.hear(line.stream, line.text)
        return [line.text for line in outcome.lines] + later

    def decide(self, wanted=None):
        proposal = self.desk.waiting[0]
        same = [(line.stream, line.text) for line in proposal.lines]
        self.desk.decide(proposal.id, same if wanted is None else wanted)
        return self.said()

    def wait(self, seconds):
        self.now += seconds
        self.desk.tick(self.now)
        return self.said()


def test_an_order_is_approved_whole_and_reported_when_its_last_step_is():
    floors = Floors("assisted", automatic=True)
    assert floors.hear("CMD", "turn around and face north") == []
    assert floors.decide()[:3] == ["turn 180", "then. . .", "turn to face North"]
    floors.hear("RN", "done")
    assert floors.desk.waiting == []
    floors.hear("RN", "done")
    assert (floors.decide(), floors.desk.is_busy) == (["done"], False)


def test_a_rejected_order_is_not_waited_for():
    floors = Floors("assisted")
    floors.hear("CMD", "turn around")
    assert floors.decide([]) == floors.wait(500) == []
    assert (floors.choices, floors.desk.is_busy) == (["rejected"], False)


def test_an_edited_order_is_the_one_that_is_tracked():
    floors = Floors("assisted")
    floors.hear("CMD", "turn around")
    floors.decide([("DM->RN", "send image")])
    floors.hear("RN", "sent")
    assert (floors.decide(), floors.choices) == (["sent"], ["edited", "accepted"])
    assert not floors.desk.is_busy


def test_the_wizards_thinking_is_not_the_navigators_silence():
    floors = Floors("assisted")
    floors.hear("CMD", "turn around")
    floors.wait(500)
    floors.decide()
    assert floors.wait(1) == floors.desk.waiting == []


@pytest.mark.parametrize("words", ["stop", "no", "cancel that"])
def test_halting_never_waits_for_approval(words):
    floors = Floors("assisted")
    floors.hear("CMD", "turn around")
    floors.decide()
    floors.hear("CMD", "face north")
    assert floors.hear("CMD", words)[0] == "stop"
    assert (floors.desk.waiting, floors.choices[-1]) == ([], "overtaken")


def test_the_manager_takes_over_an_order_that_the_wizard_gave():
    floors = Floors("wizard")
    floors.hear("CMD", "spin round and snap one")
    for line in ("turn 180", "then. . .", "send image"):
        floors.hear("DM->RN", line)
    floors.desk.switch("auto")
    assert floors.hear("RN", "sent") == ["done, sent"]


def test_a_yes_does_not_confirm_a_question_that_was_never_asked():
    floors = Floors("wizard")
    floors.hear("CMD", "move forward 90 meters")
    floors.desk.switch("auto")
    assert floors.hear("CMD", "yes") == ["OK."]


def test_a_step_that_overtakes_the_experimenters_stop_is_stopped_too():
    floors = Floors("auto", automatic=True)
    floors.desk.hear(Utterance("1", "CMD", "turn around"), None, 0)
    floors.desk.hear(Utterance("2", "DM->RN", "stop"), None, 0)
    lines = [line.text for line in floors.desk.take().lines if line.stream == "DM->RN"]
    assert lines == ["turn 180", "stop"]


EVENTS = st.sampled_from(
    [
        *(("CMD", text) for text in ("turn around and take a picture", "move forward", "3 feet")),
        *(("CMD", text) for text in ("yes", "no", "stop", "sorry, back", "again", "cancel that")),
        *(("RN", text) for text in ("done", "sent", "I can't", "stopped")),
        *(("DM->RN", text) for text in ("turn 180", "then. . .", "stop")),
        *(("wizard", choice) for choice in ("accept", "reject", "edit", "wait")),
        *(("mode", mode) for mode in ("wizard", "assisted")),
    ]
)


@given(st.lists(EVENTS, max_size=25), st.booleans())
def test_under_a_wizard_only_a_stop_is_said_unasked(events, automatic):
    floors = Floors("assisted", automatic)
    wanted = {"accept": None, "reject": [], "edit": [("DM->RN", "turn to face West")]}
    for who, what in events:
        unasked = []
        if who == "mode":
            floors.desk.switch(what)
        elif what == "wait":
            unasked = floors.wait(100)
        elif who != "wizard":
            unasked = floors.hear(who, what)
        elif floors.desk.waiting:
            floors.decide(wanted[what])
        assert set(unasked) <= {"stop", "Stopping.", "Cancelled.", REPLIES("navigator_gave_up")}
        assert (who, what) != ("CMD", "stop") or unasked == ["stop", "Stopping."]
        assert all(order.outstanding for order in floors.desk.manager.right_floor.orders.open)
