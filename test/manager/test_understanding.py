"""One utterance to a fresh manager with no map."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.manager.first_response import first_response
from dialogue_structure_ros.manager.language.reports import Report, read_report
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.world.steps import THEN

REPLIES = Replies()


def respond(text):
    response = first_response([text], REPLIES)
    assert response["to_commander"]
    return [line for line in response["to_navigator"] if line != THEN], response["to_commander"][-1]


def motions(text):
    return [line for line in respond(text)[0] if line not in ("stop", "send image")]


ORDERS = {
    "move forward 3 feet": [
        "Move forward three feet.",
        "uh could you please go straight ahead about 3ft?",
        "forward 3'",
        "go go <pause .4> straight, three feet",
        "three feet, go forward",
        "move forward five i mean three feet",
        "move forward two feet, no, three",
        "robot advance t three feet and then stop",
    ],
    "move forward 1.5 meters": [
        "move forward 1,5 m",
        "go one point five metres",
        "move a meter and a half",
    ],
    "move forward 2.5 feet": [
        "go ahead two and a half feet",
        "move forward 2½ feet",
        "move 2 1/2 ft",
    ],
    "move forward 2 feet": ["move forward a couple of feet", "move forward 2.0 feet"],
    "move forward 66 inches": ["move forward 5'6\"", "move forward five feet six inches"],
    "move back 0.5 meters": [
        "back up half a meter",
        "reverse point five meters",
        "go backwards .5m",
    ],
    "move forward 25 centimeters": ["move forward 250 mm", "advance 25cm"],
    "turn left 95 degrees": [
        "turn left ninety five",
        "rotate ninety-five degrees counter-clockwise",
    ],
    "turn right 90 degrees": [
        "turn clockwise 90°",
        "make a quarter turn to the right",
        "make a ninety degree right turn",
        "turn to three o'clock",
        "turn left no right ninety degrees",
        "move ninety degrees to your right",
        "point 90 degrees right",
    ],
    "turn left 180 degrees": ["turn left one eighty", "turn a hundred and eighty degrees left"],
    "turn 180": ["turn around", "do a 180", "make a u-turn", "half turn", "about face"],
    "turn 360": ["make a full turn", "spin all the way around"],
    "turn to face Northeast": ["face north-east", "turn to the north east", "head northeast"],
    "send image": [
        "take a pic",
        "picture please",
        "can i see what you're seeing",
        "send me a picuture",
    ],
    "stop": [
        "STOP!",
        "whoa whoa",
        "oh no there's a person, please stop",
        "turn left stop",
        "don't move",
    ],
    "turn to face North; move forward 5 feet": [
        "go north five feet",
        "move five feet facing north",
    ],
    "turn left 90 degrees; move forward 2 feet": [
        "move two feet to your left",
        "left 90 forward 2 feet",
    ],
    "stop; turn 180": ["stop and turn around"],
    "turn left 10 degrees; turn left 10 degrees": ["turn left ten degrees twice"],
    "move forward 2 feet; send image; move forward 1 foot; send image": [
        "go three feet, taking a picture every two feet"
    ],
    "move to the second doorway on your left": ["go to the second doorway on your left"],
    "move to the left door": ["go to the left door", "move towards the left door"],
    "move to the south hall": ["go to the south hall"],
    "move into the kitchen": ["enter the kitchen", "go into the kitchen please"],
    "move forward as far as possible": ["go as far as you can"],
}


@pytest.mark.parametrize(
    ("text", "steps"), [(t, steps) for steps, texts in ORDERS.items() for t in texts]
)
def test_an_order_becomes_its_steps(text, steps):
    assert "; ".join(respond(text)[0]) == steps


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("move forward a little", "How far should I go?"),
        ("move forward three or four feet", "How far should I go?"),
        ("move forward 1,500 meters", "How far should I go?"),
        ("move forward -3 feet", "How far should I go?"),
        ("move forward three degrees", "How far should I go?"),
        ("move forward 3", "3 feet or 3 meters?"),
        ("turn left", "How many degrees should I turn?"),
        ("turn 90 degrees", "Left or right?"),
        ("turn left right 90 degrees", "Left or right?"),
        ("move forward 2 feet, turn left and take a picture", "How many degrees should I turn?"),
        ("move forward 100 meters", "That is a lot. Should I really move forward 100 meters?"),
        (
            "turn left 900 degrees taking a picture every 300 degrees",
            "That is a lot. Should I really turn left 300 degrees, then send a picture, 3 times?",
        ),
        ("move forward 3 feet?", "Should I move forward 3 feet?"),
        ("move 3 feet forward, move forward 3 feet", "Should I move forward 3 feet?"),
        ("Ford 5c", "Should I move forward 5 feet?"),
        ("turn last 20 degrees", "Should I turn left 20 degrees?"),
        ("four o'clock", "Should I turn right 120 degrees?"),
        ("go to your", "Should I move to your?"),
        ("look at that", "Should I turn to face that?"),
        ("go forward until I say stop", "How far should I go?"),
        ("turn around tomorrow", 'I didn\'t understand "tomorrow". Should I turn 180?'),
    ],
)
def test_it_asks_for_exactly_what_is_missing_and_relays_nothing(text, question):
    assert respond(text) == ([], question)


HEDGES = [
    "don't {}",
    "do not {}",
    "never {}",
    "you must not {}",
    "no need to {}",
    "what if you {}",
    "if it is safe, {}",
    "{} if you can",
    "{} when I say so",
    "{} after you turn around",
    "{}, first turn around",
    "should I tell you to {}",
    "did you {}",
    "why would you {}",
    "he said {}",
    '"{}"',
    "suppose we {}",
    "{} in ten minutes",
    "{} instead of right",
    "{} rather than that",
    "{}, no",
    "{}, never mind",
    "wait ten seconds and {}",
    "if I say stop, {}",
    "right, {} less",
    "niemals {}",
    "they always make it {}",
]


@pytest.mark.parametrize("hedge", HEDGES)
@pytest.mark.parametrize("order", ["move forward 3 feet", "turn left 90 degrees", "face north"])
def test_an_order_that_is_not_plainly_given_moves_nothing(hedge, order):
    assert motions(hedge.format(order)) == []


@given(
    st.integers(0, 8),
    st.text("bcjqvxz", min_size=5, max_size=8).filter(lambda word: len(set(word)) > 1),
)
def test_a_strange_word_anywhere_holds_the_whole_order(position, word):
    words = "move forward 3 feet and turn left 90 degrees".split()
    assert motions(" ".join([*words[:position], word, *words[position:]])) == []


@pytest.mark.parametrize(
    "text", ["", "   ", "?!", "avance de trois mètres", "前へ進んで", "go " * 50_000]
)
def test_empty_foreign_or_huge_text_gets_a_short_reply(text):
    steps, reply = respond(text)
    assert steps == []
    assert len(reply) < 120


def test_a_stop_at_the_end_of_a_huge_text_still_stops():
    assert respond("blah " * 10_000 + "stop")[0] == ["stop"]


@pytest.mark.parametrize("text", ["don't stop", "stop taking pictures"])
def test_some_uses_of_the_word_do_not_ask_for_a_stop(text):
    assert respond(text)[0] == []


@pytest.mark.parametrize(
    ("text", "report"),
    [
        ("uh done and sent", Report(done=True, sent=True)),
        ("Image sent.", Report(sent=True)),
        ("all finished", Report(done=True)),
        ("turning. . .", Report(chatter=True)),
        ("<no speech>", Report(chatter=True)),
        ("I could only move two feet", Report(failed=True, has_detail=True)),
        ("done but i couldn't turn", Report(failed=True, has_detail=True)),
        ("i moved about a foot and a half", Report(failed=True, has_detail=True)),
        ("not done yet", Report(has_detail=True)),
        ("almost done", Report(has_detail=True)),
        ("done?", Report(has_detail=True, asks=True)),
        ("i'll say when it's done", Report(has_detail=True)),
    ],
)
def test_a_navigators_wording(text, report):
    assert read_report(text) == report
