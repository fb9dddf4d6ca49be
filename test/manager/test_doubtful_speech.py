import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.dialogue.utterance import Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies

REPLIES = Replies()


def answers(*turns):
    """A turn that ends in ~ was heard with little confidence."""
    manager = Manager(replies=REPLIES)
    said = (
        Utterance(str(n), "CMD", t.strip("~"), 0, 0.1 if "~" in t else 1)
        for n, t in enumerate(turns)
    )
    return [[(line.stream, line.text) for line in manager.hear(each, None, 0)] for each in said]


@pytest.mark.parametrize("turns", [["turn left 40~"], ["turn left~", "40"], ["turn left", "40~"]])
def test_an_order_with_any_doubtful_part_is_read_back(turns):
    *_, read_back, relayed = answers(*turns, "yes")
    assert read_back == [("DM->CMD", "I may have misheard. Should I turn left 40 degrees?")]
    assert relayed[0] == ("DM->RN", "turn left 40 degrees")


def test_a_doubtful_yes_confirms_nothing_and_the_question_stays_open():
    _, again, relayed = answers("turn around~", "yes~", "yes")
    assert again == [("DM->CMD", REPLIES("say_again"))]
    assert relayed[0] == ("DM->RN", "turn 180")


@pytest.mark.parametrize("words", ["stop~", "no~", "don't~"])
def test_a_doubtful_stop_still_stops(words):
    assert answers("turn around", words)[1][0] == ("DM->RN", "stop")


PHRASES = "turn around|move forward|3 feet|yes|again|take a picture|sorry, back|is there a door"
PHRASES += "|take a picture after each move|and then face north|stop and turn around|go ahead"


@given(st.lists(st.tuples(st.sampled_from(PHRASES.split("|")), st.booleans()), max_size=8))
def test_doubtful_words_never_relay_anything_but_a_stop(turns):
    replies = answers(*(text + "~" * is_doubtful for text, is_doubtful in turns))
    for (_, is_doubtful), lines in zip(turns, replies, strict=True):
        assert not is_doubtful or {text for stream, text in lines if stream == "DM->RN"} <= {"stop"}
