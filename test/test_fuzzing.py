"""Damaged input gives a result or an InputError, and never anything else."""

import math
import os
import re
from contextlib import suppress
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DIALOGUE, HEADER

from dialogue_structure_ros.console.palette import DEFAULT_PALETTE, load_palette
from dialogue_structure_ros.dialogue.reading import read_transcript
from dialogue_structure_ros.dialogue.utterance import STREAMS
from dialogue_structure_ros.dialogue.writing import FORMATS
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.graph.description import describe
from dialogue_structure_ros.graph.parameters import with_file
from dialogue_structure_ros.manager.conversation import Conversation
from dialogue_structure_ros.manager.language import lexicon
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies
from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import DEFAULTS, WORLDS, NavigatorSettings
from dialogue_structure_ros.sim.gazebo.world import with_robot
from dialogue_structure_ros.sim.simulator import Simulator
from dialogue_structure_ros.situation.recordings import read_manifest
from dialogue_structure_ros.world.explored import Explored
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.world.site_file import load_site
from dialogue_structure_ros.world.steps import parse_step

FUZZED = settings(max_examples=int(os.environ.get("MFD_FUZZ_EXAMPLES", "60")))
SITE = load_site(WORLDS / "building.yaml")
ODDITIES = [
    *"\t\n\r\0\"',;:|[]{}<>&*!#?-\\\ufeff\u00a0\u00bd\u00b2\u0663\U0001f916",
    *(
        "",
        " ",
        "0",
        "-1",
        "1e308",
        "1e999",
        "nan",
        "9" * 400,
        "9" * 5000,
        "1/0",
        "99/99/99",
        "&a",
        "*a",
    ),
]
TOKENS = re.compile(r"[\w.]+|.", re.DOTALL)


def read_and_write(path):
    transcript = read_transcript(path)
    return [write(transcript) for write in FORMATS.values()]


ALLEY = (WORLDS / "alley.sdf").read_text()
FILES = {
    "transcript": (read_and_write, "\n".join("\t".join(row) for row in (HEADER, *DIALOGUE))),
    "dated": (read_and_write, 'time,stream,text\n1/2/24 10:00,CMD,"a, b"\n2024-01-02T10:01Z,RN,c'),
    "manifest": (read_manifest, "group,transcript,style\nteam a,file,Chat\nteam b,file,Task\n"),
    "site": (lambda path: load_site(path).walls, (WORLDS / "alley.yaml").read_text()[:760]),
    "palette": (lambda path: load_palette(path, Site()), DEFAULT_PALETTE.read_text()),
    "replies": (Replies, 'done: Finished.\nconfirm: "Shall I {steps}?"\n'),
    "params": (
        lambda path: with_file(DEFAULTS, path),
        "navigator:\n ros__parameters:\n  footprint: [[1, 1], [1, -1], [-1, 0]]\n  max_speed: 1\n"
        "  lidar_mount: [0, 0, 1]\n  place_speeds: Home=0.3\n  site: ~/a.yaml\n",
    ),
    "world": (
        lambda path: (Simulator(path).scan(), with_robot(path, 1, 1)),
        ALLEY[: ALLEY.index("<model")]
        + re.search(r'<model name="lamp_post">.*?</model>', ALLEY, re.DOTALL)[0]
        + "</world></sdf>",
    ),
}


@st.composite
def damaged(draw, text):
    parts = TOKENS.findall(text)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(parts) - 1))
        parts[at] = draw(st.sampled_from(ODDITIES) | st.sampled_from(parts))
    return "".join(parts)


@pytest.mark.parametrize("kind", FILES)
@FUZZED
@given(data=st.data())
def test_a_damaged_file(tmp_path_factory, kind, data):
    read, sample = FILES[kind]
    path = tmp_path_factory.getbasetemp() / "file"
    path.write_text(data.draw(damaged(sample)), newline="")
    with suppress(InputError):
        assert read(path) is not None


@FUZZED
@given(
    st.sampled_from(["remap", "namespace", "speed", "world", "record", "speech"]), damaged("~/a=/b")
)
def test_a_damaged_launch_argument(name, value):
    with suppress(InputError):
        assert describe({name: value}).nodes


WORDS = [*sorted(lexicon._KNOWN_WORDS), "kitchen", "cone", "1", "90", "2.5", *ODDITIES]


@FUZZED
@given(
    st.lists(
        st.tuples(st.sampled_from(STREAMS[::3]), st.lists(st.sampled_from(WORDS), max_size=9)),
        max_size=6,
    )
)
def test_any_talk_gives_only_lines_that_the_navigator_can_read(parser, turns):
    talk = Conversation(Manager(site=SITE), parser)
    talk.manager.surroundings.add_odometry(0, Pose())
    for stream, words in turns:
        for line in talk.hear(stream, " ".join(words)):
            assert line.text.strip() or stream == "RN"


@FUZZED
@given(
    damaged("move forward 3 feet")
    | damaged("move to earlier position (1.00, 2.00, 90)")
    | damaged("turn left 45 degrees")
)
def test_a_damaged_step_is_no_step_or_gives_a_finite_velocity(line):
    sent = []
    navigator = Navigator(NavigatorSettings(), SITE, Outputs(sent.append, lambda _: None))
    navigator.hear(line, 0)
    for now in (0.1, 0.2):
        navigator.senses.add_scan(SCAN)
        navigator.on_odometry(now, Pose(), now)
    assert all(abs(each.linear) <= 0.5 and abs(each.angular) <= 1 for each in sent)
    assert parse_step(line) is not None or not any(each.linear or each.angular for each in sent)


SCAN = Simulator().scan()
READINGS = st.floats(-1, 20) | st.sampled_from([math.nan, math.inf, -math.inf, 3e38])


@FUZZED
@given(
    st.lists(READINGS, max_size=40),
    st.tuples(*[READINGS] * 4),
    st.sampled_from(["move forward 1 foot", "move into kitchen"]),
)
def test_any_scan_gives_a_finite_velocity_and_a_map(ranges, limits, line):
    names = ("angle_min", "angle_increment", "range_min", "range_max")
    header = SimpleNamespace(stamp=SimpleNamespace(sec=0, nanosec=0))
    fields = dict(zip(names, limits, strict=True))
    scan = messages.scan(SimpleNamespace(header=header, ranges=ranges, **fields))
    sent = []
    navigator = Navigator(NavigatorSettings(), SITE, Outputs(sent.append, lambda _: None))
    navigator.hear(line, 0)
    for now in (0.1, 0.2):
        navigator.senses.add_scan(scan)
        navigator.on_odometry(now, Pose(now), now)
    explored = Explored()
    explored.add(scan, Pose())
    assert np.isfinite([explored.area, *(each.linear + each.angular for each in sent)]).all()
