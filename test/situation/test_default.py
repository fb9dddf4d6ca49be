"""The estimator as it comes, and what the manager does with an estimate."""

import json

import numpy as np
import pytest
from PIL import Image
from skimage import data as photographs
from support import CHAT, mfd
from voices import silence

from dialogue_structure_ros.bench.inputs import write_wav
from dialogue_structure_ros.dialogue.utterance import Utterance
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.sim.mission import Mission
from dialogue_structure_ros.situation.estimator import Estimator
from dialogue_structure_ros.situation.talk import plain_words
from dialogue_structure_ros.situations import LIFETIME, Estimate, Situation

ORDERS = ["move forward three feet", "turn left ninety degrees", "send me a picture of the door"]


def style(lines, at=10):
    estimator = Estimator()
    for time, line in enumerate(lines):
        estimator.add("text", time, line)
    return estimator.estimate(at)["style"].label


def test_chat_is_told_from_directing_and_too_little_or_too_old_is_unknown():
    assert (style(CHAT), style(ORDERS)) == ("Chat", "Task")
    assert style(["what can you do", "where are you", "what do you see", "are you there"]) == "Task"
    assert style(CHAT[:1]) == style(CHAT, at=500) == "unknown"


def test_transcription_habits_are_stripped():
    written = [
        "Er, yeah (.) ((cough)) three",
        "uh {vocalsound} Yep . 3",
        "<pause> um yes <X: three> 3",
    ]
    assert [plain_words(each) for each in written] == [["yes", "#"]] * 3


def test_a_photograph_gives_a_place_and_a_blank_frame_does_not(scene_model):
    estimator = Estimator(scene=scene_model)
    estimator.add("video", 0, Image.new("RGB", (64, 48)))
    assert estimator.estimate(0) == Situation()
    estimator.add("video", 1, Image.fromarray(photographs.coffee()))
    assert estimator.estimate(1)["place"].label == "Restaurant"
    assert estimator.estimate(30) == Situation(), "the camera has gone stale"
    static = np.random.default_rng(0).integers(256, size=(224, 224, 3), dtype=np.uint8)
    estimator.add("video", 31, Image.fromarray(static))
    assert estimator.estimate(31).estimates == {}


def test_mfd_situation_gives_a_line_for_each_window(tmp_path):
    (tmp_path / "t.txt").write_text("\n".join(CHAT * 3))
    lines = mfd("situation", "--transcript", tmp_path / "t.txt", "--json").stdout.splitlines()
    assert [json.loads(line)["style"]["label"] for line in lines] == ["Chat", "Chat"]
    quiet = mfd("situation", "--audio", write_wav(tmp_path / "s.wav", silence(3)), "--json")
    assert json.loads(quiet.stdout)["place"] == {"label": "unknown", "confidence": 0}


def answer(text, now=0, replies=None, **labels):
    manager = Manager(replies=replies)
    manager.note_situation(Situation({t: Estimate(label, 0.9) for t, label in labels.items()}), 0)
    return [line.text for line in manager.hear(Utterance("1", "CMD", text), None, now)]


@pytest.mark.parametrize("label", ["Chat", "meeting"])
def test_an_overheard_order_is_confirmed_but_a_stop_is_not(label):
    assert answer("turn around", style=label) == ["Was that meant for me? Should I turn 180?"]
    assert answer("stop", style=label)[0] == "stop"
    assert answer("turn around", now=LIFETIME + 1, style=label)[0] == "turn 180"


def test_unknown_changes_nothing():
    unknown = dict.fromkeys(("style", "place", "activity", "relation"), "unknown")
    for text in ("turn around", "where are you", "move forward"):
        assert answer(text, **unknown) == answer(text)


def test_relation_picks_the_register_unless_the_reply_was_reworded(tmp_path):
    assert answer("turn around", relation="Friends")[1] == "Sure, I'll turn 180."
    assert answer("move forward", relation="Social relationships") == [
        "How far would you like me to go?"
    ]
    (tmp_path / "r.yaml").write_text("ask_distance: Distance?")
    assert answer("move forward", replies=Replies(tmp_path / "r.yaml"), relation="Friends") == [
        "Distance?"
    ]


def test_place_informs_where_are_you_and_never_raises_the_speed(parser):
    assert answer("where are you", place="Outdoor")[0].endswith("It looks like the outdoors.")
    home = Situation({"place": Estimate("Home", 0.9)})
    assert [home.speed_limit(rule, 0.5) for rule in ("home=0.2", "Home=9", "Car=0.1")] == [
        0.2,
        0.5,
        0.5,
    ]
    mission = Mission(parser)
    mission.navigator.guard.speed_limit = 0.2
    mission.interject("move forward 2 meters")
    mission.run(3)
    assert mission.simulator.velocity.linear == 0.2
