"""Whole missions: parser, manager, automatic navigator and simulator."""

import math

import pytest
from own_dialogues import measure
from search import search

from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.world.pose import wrapped


@pytest.fixture
def mission(parser):
    return Mission(parser)


def relayed(mission):
    return [said.text for said in mission.conversation.said if said.stream == "DM->RN"]


def assert_at(mission, x, y, degrees):
    pose = mission.simulator.pose
    assert pose.distance_to(x, y) < 0.03
    assert abs(wrapped(pose.yaw - math.radians(degrees))) < math.radians(2)
    assert mission.simulator.collisions == 0


def room(mission):
    pose = mission.simulator.pose
    return mission.manager.surroundings.site.room_at(pose.x, pose.y).name


def test_the_first_order(mission):
    told = mission.say("move forward three feet, turn left ninety degrees and send me a picture")
    assert_at(mission, 0.9144, 0, 90)
    assert told[-1] == "done, sent"
    assert mission.pictures_taken_from == [mission.simulator.pose]


@pytest.mark.parametrize(
    ("lines", "steps"),
    [
        (["move forward", "ten inches"], ["move forward 10 inches"]),
        (["move forward 1", "meters"], ["move forward 1 meter"]),
        (["turn", "left", "5"], ["turn left 5 degrees"]),
        (["turn left", "and take a picture", "20 degrees"], ["turn left 20 degrees", "send image"]),
        (["go 1 foot and turn left", "30"], ["move forward 1 foot", "turn left 30 degrees"]),
        (
            ["go 1 foot and turn left", "turn left 30 degrees"],
            ["move forward 1 foot", "turn left 30 degrees"],
        ),
        (["go 1 foot and turn left", "turn right 30 degrees"], ["turn right 30 degrees"]),
        (["turn left", "never mind", "30"], []),
        (["turn left 5 degrees slowly", "yes"], ["turn left 5 degrees"]),
        (["turn left 5 degrees slowly", "no", "yes"], []),
        (["turn left 5 degrees slowly", "thanks"], []),
        (
            ["go back 1 foot", "again", "another 2 feet"],
            ["move back 1 foot"] * 2 + ["move back 2 feet"],
        ),
        (["go back 1 foot", "move 2 feet"], ["move back 1 foot"]),
        (
            ["turn right 5 degrees", "ten more degrees"],
            ["turn right 5 degrees", "turn right 10 degrees"],
        ),
        (
            ["take a picture after each move", "turn around", "no more pictures", "turn around"],
            ["turn 180", "send image", "turn 180"],
        ),
        (
            ["always take a photo", "face north, take a photo, then face east"],
            ["turn to face North", "send image", "turn to face East", "send image"],
        ),
        (["take a picture every 180 degrees", "yes"], ["turn right 180 degrees", "send image"] * 2),
        (["move back 20 feet, turn around and take a picture"], ["move back 20 feet"]),
    ],
)
def test_what_a_dialogue_leads_to(mission, lines, steps):
    for line in lines:
        mission.say(line)
    assert relayed(mission) == steps


def test_a_question_lapses(mission):
    mission.say("turn left")
    assert "no answer" in mission.conversation.wait(61)[0].text
    mission.say("ninety")
    assert relayed(mission) == []


def test_going_back_restores_the_pose(mission):
    mission.say("turn left 30 degrees")
    mission.say("move forward 1 meter and turn right 90 degrees")
    mission.say("go back where you were")
    assert_at(mission, 0, 0, 30)


def start(mission, *orders):
    for order in orders:
        mission.interject(order)
        mission.run(0.5)


@pytest.mark.parametrize(
    "words", ["stop", "no!", "don't go there", "don't do that", "hang on a second"]
)
def test_a_stop_overtakes_everything(mission, words):
    start(mission, "move forward 2 meters and turn around", "turn left 90 degrees")
    pose = mission.simulator.pose
    assert mission.say(words)[-1].startswith("stopped after moving")
    mission.run(2)
    assert mission.simulator.pose == pose


def test_the_structure_says_which_order_is_cancelled(mission):
    start(mission, "move forward 2 meters", "turn left 90 degrees")
    assert mission.say("scratch that") == ["I will not turn left 90 degrees.", "done"]
    assert_at(mission, 2, 0, 0)


def test_without_the_structure_a_cancel_stops_everything():
    mission = Mission(parser=None)
    start(mission, "move forward 2 meters", "turn left 90 degrees")
    mission.say("cancel that")
    assert relayed(mission) == ["move forward 2 meters", "stop"]


def test_without_the_structure_held_motions_are_read_back():
    mission = Mission(parser=None)
    mission.say("go 1 foot and turn left")
    assert mission.say("turn left 30 degrees") == [
        "Should I move forward 1 foot, then turn left 30 degrees?"
    ]


def test_a_waiting_order_is_corrected_in_place(mission):
    start(mission, "move forward 2 meters", "turn left 90 degrees")
    mission.say("I meant right")
    assert_at(mission, 2, 0, -90)


def test_a_correction_to_a_running_order_stops_it_and_asks(mission):
    start(mission, "turn left 90 degrees")
    assert "Should I turn right 90 degrees, from where I am now?" in mission.say("no, right")
    assert relayed(mission) == ["turn left 90 degrees", "stop"]


def test_an_order_behind_a_failed_one_is_dropped(mission):
    start(mission, "move back 20 feet")
    assert "dropped the rest" in mission.say("turn left 90 degrees")[-1]
    assert relayed(mission) == ["move back 20 feet"]


def test_it_knows_only_what_it_has_sensed(mission):
    for words in ("go to the sofa", "where is the sofa"):
        assert "haven't found" in mission.say(words)[0]
    mission.say("face north")
    mission.say("turn around")
    assert mission.say("go to the couch")[0] == "I will move to the blue sofa."


def test_it_goes_as_near_to_the_middle_as_the_furniture_allows(mission):
    assert mission.say("go to the middle of the conference room")[-1] == "done"
    assert mission.simulator.pose.distance_to(6, -3.5) < 1
    assert mission.simulator.collisions == 0


def test_a_scripted_commander_finds_every_casualty(parser):
    outcome = search(parser, seed=0)
    assert (outcome.photographed, outcome.casualties, outcome.collisions) == (3, 3, 0)


def test_the_parser_follows_our_own_dialogues(parser):
    assert min(measure(parser, dialogues=5).values()) >= 98


def test_a_wall_hides_a_casualty(mission):
    mission.say("go into the storeroom and face west")
    assert "casualty" not in mission.say("what do you see")[0]


def test_doorways_are_counted_from_the_robot(mission):
    mission.say("go through the door")
    mission.say("go through the second doorway on your left")
    assert room(mission) == "kitchen"
    mission.say("leave the room")
    assert room(mission) == "main hall"


def test_with_several_matches_it_asks_which(mission):
    mission.say("go into the main hall")
    (question,) = mission.say("go through the doorway on the right")
    assert all(name in question for name in ("conference room", "south hall", "workshop"))
    assert "office" not in question
    mission.say("the nearest one")
    assert room(mission) == "conference room"


def test_a_side_is_judged_from_where_the_robot_will_be(mission):
    mission.say("face north and face the doorway on your right")
    assert relayed(mission)[-1] == "turn to face lobby - main hall doorway"
    assert (
        "once I have stopped"
        in mission.say("go into the office and go to the door on your left")[0]
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Where are you?", "I'm in the lobby, facing east."),
        ("which way are you facing", "I'm facing east."),
        ("what do you see", "the orange cone (10 feet ahead on my left)"),
        ("how far is it to the fire extinguisher", "(10 feet ahead on my right)"),
        ("how far is it", "The way ahead is clear"),
        ("what can you do", "I can move"),
    ],
)
def test_questions(mission, question, answer):
    assert answer in mission.say(question)[0]
    assert relayed(mission) == []
