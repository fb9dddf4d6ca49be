"""The manager with a person for a navigator, and with events in any order."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue_structure_ros.dialogue.utterance import Structure, Utterance
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.manager.conversation import Conversation
from dialogue_structure_ros.manager.inbox import PATIENCE, Inbox
from dialogue_structure_ros.manager.language import lexicon
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.settings import ManagerSettings
from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.world.steps import THEN, parse_step

REPLIES = Replies()


@pytest.fixture
def talk(parser):
    return Conversation(Manager(), parser)


def texts(lines, stream="DM->CMD"):
    return [line.text for line in lines if line.stream == stream]


def test_each_report_closes_its_own_unit(talk):
    talk.hear("CMD", "move forward 3 feet")
    talk.wait(5)
    assert texts(talk.hear("CMD", "take a picture"), "DM->RN") == ["send image"]
    move, picture = talk.manager.right_floor.orders.open
    assert texts(talk.hear("RN", "uh done")) == ["done"]
    assert (move.outcome, picture.outcome) == ("done", None)
    assert texts(talk.hear("RN", "sent")) == ["sent"]
    assert picture.outcome == "done"


def test_a_predicted_link_is_followed_only_if_the_report_fits():
    def closed_by(report, antecedent):
        manager = Manager()
        for id_, text in enumerate(["turn around", "take a picture", "face north"], 1):
            manager.hear(Utterance(str(id_), "CMD", text), Structure(id_), 0)
        orders = list(manager.right_floor.orders.open)
        manager.hear(Utterance("9", "RN", report), Structure(int(antecedent), antecedent), 0)
        return [order.source for order in orders if order.outcome]

    assert closed_by("done", "3") == ["3"]
    assert closed_by("done", "2") == ["1"]
    assert closed_by("sent", "3") == ["2"]


def test_a_partial_result_is_passed_on_and_the_rest_is_called_off(talk):
    talk.hear("CMD", "move forward 5 feet and turn around")
    lines = talk.hear("RN", "I could only move two feet")
    assert texts(lines, "DM->RN") == ["stop"]
    assert texts(lines) == ["I could only move two feet. I have dropped the rest."]


def test_a_navigators_question_and_its_answer_cross_the_floors(talk):
    talk.hear("CMD", "go to the door")
    assert texts(talk.hear("RN", "which door?")) == ["which door?"]
    assert texts(talk.hear("CMD", "the left one"), "DM->RN") == ["commander says: the left one"]


@pytest.mark.parametrize(
    ("remark", "answer", "relayed"),
    [
        ("it is getting narrow here", "no", "stop"),
        ("it is getting narrow here", "don't", "stop"),
        ("should I squeeze through?", "don't", "stop"),
        ("should I squeeze through?", "do not", "stop"),
        ("should I squeeze through?", "no", "commander says: no"),
        ("can I go left", "no", "commander says: no"),
    ],
)
def test_a_refusal_stops_the_robot_unless_it_answers_a_question(talk, remark, answer, relayed):
    talk.hear("CMD", "move forward 9 feet")
    talk.hear("RN", remark)
    assert texts(talk.hear("CMD", answer), "DM->RN") == [relayed]


@pytest.mark.parametrize("ending", [("CMD", "stop"), ("CMD", "cancel that"), ("RN", "I can't")])
def test_a_correction_does_not_revive_an_order_that_was_called_off(ending):
    talk = Conversation(Manager(ManagerSettings(automatic_navigator=True)), None)
    talk.hear("CMD", "move forward 9 feet")
    talk.hear("CMD", "turn left 90 degrees")
    talk.hear(*ending)
    talk.hear("RN", "stopped")
    lines = talk.hear("CMD", "sorry, right")
    assert [line.text for line in lines] == ["Should I turn right 90 degrees, from where I am now?"]


def test_a_silent_navigator_is_reported_and_done_is_not_invented(talk):
    talk.hear("CMD", "turn around")
    assert talk.hear("RN", "turning. . .") == []
    assert texts(talk.wait(46)) == [REPLIES("navigator_silent")]
    lines = talk.wait(100)
    assert (texts(lines), texts(lines, "DM->RN")) == ([REPLIES("navigator_gave_up")], ["stop"])


def test_a_report_that_a_stop_overtook_is_not_taken_for_the_next_order():
    talk = Conversation(Manager(ManagerSettings(automatic_navigator=True)), None)
    for text in ("turn around", "stop", "face north"):
        talk.hear("CMD", text)
    assert talk.hear("RN", "done") == []
    assert texts(talk.hear("RN", "stopped"), "DM->RN") == ["turn to face North"]


COMMANDS = [
    *("move forward 1 foot", "turn left 20 degrees and take a picture", "turn right", "picture"),
    *("30", "yes", "no", "again", "cancel that", "no, 2 feet", "stop", "stop and turn around"),
]
REPORTS = ["done", "sent", "done and sent", "stopped", "I could only move 1 foot", "moving", "eh?"]
EVENTS = st.lists(
    st.one_of(
        st.tuples(st.just("CMD"), st.sampled_from(COMMANDS)),
        st.tuples(st.just("RN"), st.sampled_from(REPORTS)),
        st.tuples(st.just("wait"), st.sampled_from([0.1, 50, 200])),
    ),
    max_size=25,
)


@settings(max_examples=300)
@given(events=EVENTS, automatic=st.booleans(), with_parser=st.booleans())
def test_every_order_ends_exactly_once_and_nothing_follows_a_stop(
    parser, events, automatic, with_parser
):
    manager = Manager(ManagerSettings(automatic_navigator=automatic), replies=REPLIES)
    talk = Conversation(manager, parser if with_parser else None)
    orders, outcomes, stopped = manager.right_floor.orders, {}, False
    for kind, what in [*events, ("wait", 200), ("wait", 200)]:
        lines = talk.wait(what) if kind == "wait" else talk.hear(kind, what)
        stopped = what == "stop" if kind == "CMD" else stopped
        assert not stopped or set(texts(lines, "DM->RN")) <= {"stop"}
        assert kind == "RN" or not any(text.startswith("done") for text in texts(lines))
        assert sum(len(order.outstanding) for order in orders.tasks) <= 1 or not automatic
        for order, earlier in outcomes.items():
            assert earlier in (None, order.outcome)
            assert (order.outcome is None) == (order in orders.open)
            assert order.outcome != "done" or order.is_stop or order.reported == len(order.steps)
        outcomes = {order: order.outcome for order in (*outcomes, *orders.open)}
    assert orders.open == []


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(COMMANDS), st.sampled_from([0, 0.05, 0.6])), max_size=8))
def test_the_robot_is_still_after_a_stop(parser, said):
    mission = Mission(parser)
    for text, delay in said:
        mission.interject(text)
        mission.run(delay)
    pose = mission.simulator.pose
    mission.say("stop")
    mission.run(1)
    assert mission.simulator.pose == pose


PHRASES = sorted(
    " ".join(phrase) for phrase in {v: k for k, v in lexicon._LEXICON.items()}.values()
)
SOUP = st.lists(
    st.sampled_from([*PHRASES, "0", "3", "90", "1e9", "door", "cone", "room"]), max_size=7
)


@pytest.fixture(scope="module")
def surroundings():
    return Mission(parser=None).manager.surroundings


@settings(max_examples=600)
@given(
    turns=st.lists(SOUP.map(" ".join) | st.text(max_size=20), max_size=4), with_map=st.booleans()
)
def test_any_words_get_a_reply_and_only_well_formed_steps(surroundings, turns, with_map):
    manager = Manager(site=surroundings.site if with_map else None, replies=REPLIES)
    if with_map:
        manager.surroundings.add_odometry(0, surroundings.pose)
        manager.surroundings.seen = surroundings.seen
    talk = Conversation(manager, None)
    for text in turns:
        lines = talk.hear("CMD", text)
        assert texts(lines)
        assert all(line == THEN or parse_step(line) for line in texts(lines, "DM->RN"))


def test_an_utterance_waits_for_its_structure_but_not_for_ever():
    inbox, first, second = Inbox(), Utterance("1", "CMD", "hi"), Utterance("2", "RN", "done")
    inbox.add_utterance(first, 0)
    inbox.add_utterance(second, 0)
    assert inbox.take(0) is None
    inbox.add_structure("1", Structure(1))
    assert (inbox.take(0), inbox.take(0)) == ((first, Structure(1)), None)
    assert inbox.take(PATIENCE) == (second, None)


def test_a_stop_waits_for_nothing_and_voids_the_orders_ahead_of_it():
    inbox, stop = Inbox(), Utterance("2", "CMD", "stop")
    inbox.add_utterance(Utterance("1", "CMD", "turn around"), 0)
    inbox.add_utterance(stop, 0)
    assert (inbox.take(0), inbox.take(9)) == ((stop, None), None)


def test_replies_can_be_reworded(tmp_path):
    (tmp_path / "r.yaml").write_text('will_do: "Roger: {steps}"\nacknowledged: yes\n')
    talk = Conversation(Manager(replies=Replies(tmp_path / "r.yaml")), None)
    assert texts(talk.hear("CMD", "turn around")) == ["Roger: turn 180"]
    assert texts(talk.hear("CMD", "thanks")) == ["yes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dun: x", "no reply named 'dun'"),
        ("done: a {b}", "no field {b}"),
        ("will_do: {steps}", "quotes"),
    ],
)
def test_a_faulty_reply_is_named(tmp_path, text, cause):
    (tmp_path / "r.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"r\.yaml: .*{cause}"):
        Replies(tmp_path / "r.yaml")


def test_a_correction_linked_to_a_unit_is_about_its_latest_order():
    manager = Manager(ManagerSettings(automatic_navigator=True))
    for id_, text in enumerate(["go 1 foot", "turn left 10 degrees", "turn left 20 degrees"], 1):
        manager.hear(Utterance(str(id_), "CMD", text), Structure(1), 0)
    manager.hear(Utterance("9", "CMD", "I meant right"), Structure(1, "8", "correction-update"), 0)
    steps = [str(order.steps[0]) for order in manager.right_floor.orders.open]
    assert steps == ["move forward 1 foot", "turn left 10 degrees", "turn right 20 degrees"]
