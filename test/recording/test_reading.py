"""Bags as they are found: ours, cut short, and other people's."""

import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer
from rosbags.typesys import get_types_from_msg
from support import FORMAT_1, assert_refused, mfd

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.recording.format import OURS, TOPICS, encode, typestore
from dialogue_structure_ros.recording.writer import new_bag, our_topics

WHOLE = (FORMAT_1 / "bag_0.mcap").read_bytes()
ODD_HASH = "RIHS01_82233c00584b1823f31475c6bb5d2af29d0c3cf4c9662f5aec20c54a28084aea"
TALK = [("/speech", "turn around"), ("/robot/dm/to_navigator", "turn 180"), ("/speech", "thanks")]


def said(bag):
    return [(r.message.stream, r.message.text) for r in bag.records(["utterances"])]


def foreign(path, talk=TALK, plugin=StoragePlugin.SQLITE3, mode=CompressionMode.NONE):
    store, writer = typestore(), Writer(path, version=9, storage_plugin=plugin)
    writer.set_compression(mode, CompressionFormat.ZSTD)
    with writer:
        kind = "std_msgs/msg/String"
        topics = {t: writer.add_connection(t, kind, typestore=store) for t in dict(talk)}
        odd = writer.add_connection("/odd", "lab/msg/Odd", msgdef="int8 x", rihs01=ODD_HASH)
        writer.write(odd, 1, b"\0\1\0\0\7")
        for at, (topic, text) in enumerate(talk, 2):
            writer.write(
                topics[topic], at * 10**9, store.serialize_cdr(store.types[kind](text), kind)
            )
    return path


def test_the_layouts_kept_for_bags_are_those_of_the_messages():
    ours = [name for name in typestore().fielddefs if name.startswith(OURS)]
    assert len(ours) > 10
    for name in ours:
        text = (Path(__file__).parents[2] / "msg" / f"{name.removeprefix(OURS)}.msg").read_text()
        assert get_types_from_msg(text, name)[name][1] == typestore().fielddefs[name][1]


def test_a_bag_of_format_1_opens_whole():
    bag = Bag(FORMAT_1)
    topics = {record.topic for record in bag.records(TOPICS)}
    assert TOPICS.keys() - topics == {
        "camera/image_raw",
        "commander/audio",
        "navigator/audio",
        "recorded/structure",
        "situation/labels",
    }
    assert said(bag)[:2] == [
        ("CMD", "scoot ahead and take a picture"),
        ("DM->CMD", "How far should I go?"),
    ]
    assert (bag.settings["format"], bag.settings["site"]["rooms"][0]["name"]) == (1, "lobby")
    assert bag.notes == {}


def test_a_later_format_is_refused(tmp_path):
    with new_bag(tmp_path / "b", our_topics("mfd", ["settings", "utterances"])) as writer:
        writer.write("settings", 1, encode("settings", data='{"format": 2}'))
    assert_refused(mfd("evaluate", "bag", tmp_path / "b"), "format 2 needs a newer release")


def independently_read(folder):
    with AnyReader([folder]) as reader:
        by_rosbags = [reader.deserialize(data, c.msgtype) for c, _, data in reader.messages()]
    with (folder / "bag_0.mcap").open("rb") as file:
        reader = make_reader(file, decoder_factories=[DecoderFactory()])
        by_mcap = [message for *_, message in reader.iter_decoded_messages()]
    texts = [[m.text for m in found if hasattr(m, "stream")] for found in (by_rosbags, by_mcap)]
    assert (len(by_rosbags), texts[0]) == (len(by_mcap), texts[1])
    return texts[0]


def test_other_readers_open_a_recording_and_a_repaired_one(tmp_path):
    texts = [text for _, text in said(Bag(FORMAT_1))]
    assert independently_read(FORMAT_1) == texts
    (tmp_path / "killed").mkdir()
    (tmp_path / "killed" / "bag_0.mcap").write_bytes(WHOLE[: WHOLE.rindex(b"done, sent") + 200])
    result = mfd("repair", tmp_path / "killed")
    assert "its intact part was read" in result.stderr
    assert independently_read(tmp_path / "killed_repaired") == texts
    assert_refused(mfd("repair", tmp_path / "killed"), "never written over")


@settings(max_examples=60)
@given(st.integers(0, len(WHOLE) - 1), st.sampled_from([b"", bytes(300), b"\xff" * 300]))
def test_a_bag_cut_anywhere_gives_its_beginning_or_a_message(tmp_path_factory, length, tail):
    path = tmp_path_factory.getbasetemp() / "cut.mcap"
    path.write_bytes(WHOLE[:length] + tail)
    try:
        bag = Bag(path)
    except InputError:
        assert length < WHOLE.index(b'"format"')
        return
    found, everything = said(bag), said(Bag(FORMAT_1))
    kept = found[:-1] if tail else found  # filler can complete the last message
    assert kept == everything[: len(kept)]
    assert length < WHOLE.rindex(b"done, sent") + 100 or found == everything


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "this file is empty"),
        (b"id\ttext\n", "not a rosbag2"),
        (b"#ROSBAG V2.0\n", "ROS 1 bag"),
        (WHOLE[:20], "no topics"),
        (b"SQLite format 3\0" + b"x" * 200, "no topics"),
        (None, "has no .mcap or .db3"),
    ],
    ids=range(6),
)
def test_what_is_not_a_bag_is_named(tmp_path, content, cause):
    path = tmp_path if content is None else tmp_path / "x.mcap"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=rf"{re.escape(str(path))}: .*{cause}"):
        Bag(path)


@pytest.mark.parametrize(
    ("plugin", "mode"),
    [
        *((StoragePlugin.SQLITE3, CompressionMode[m]) for m in ("NONE", "FILE", "MESSAGE")),
        *((StoragePlugin.MCAP, CompressionMode[m]) for m in ("NONE", "FILE", "MESSAGE", "STORAGE")),
    ],
)
def test_a_bag_from_elsewhere(tmp_path, plugin, mode):
    bag = Bag(foreign(tmp_path / "b", TALK, plugin, mode), {"commander/text": "/speech"})
    assert said(bag) == [("CMD", "turn around"), ("DM->RN", "turn 180"), ("CMD", "thanks")]
    assert list(bag.notes) == [f"{tmp_path / 'b'}: skipped /odd (lab/msg/Odd)"]


def test_a_split_bag_is_read_in_the_order_of_its_parts(tmp_path):
    (tmp_path / "split").mkdir()
    for number in range(12):
        part = foreign(tmp_path / str(number), [("/commander/text", str(number))])
        shutil.move(part / f"{number}.db3", tmp_path / "split" / f"run_{number}.db3")
    assert [text for _, text in said(Bag(tmp_path / "split"))] == list(map(str, range(12)))


def test_a_truncated_sqlite_bag_gives_what_is_left_and_says_so(tmp_path):
    talk = [("/commander/text", f"{number} " + "x" * 500) for number in range(100)]
    database = foreign(tmp_path / "b", talk) / "b.db3"
    database.write_bytes(database.read_bytes()[:-20_000])
    bag = Bag(database)
    found = [text for _, text in said(bag)]
    assert 30 < len(found) < 100
    assert found == [text for _, text in talk[: len(found)]]
    assert any("damaged" in note for note in bag.notes)


def test_repair_keeps_topics_that_it_does_not_know(tmp_path):
    assert mfd("repair", foreign(tmp_path / "b"), "--out", tmp_path / "r").returncode == 0
    with AnyReader([tmp_path / "r"]) as reader:
        connection, _, data = next(reader.messages())
        assert reader.deserialize(data, connection.msgtype).x == 7


@pytest.mark.parametrize(
    ("renames", "cause"),
    [
        ({}, r"--topic commander/text=NAME\. It has /speech \(std_msgs/msg/String\), /robot/dm"),
        ({"commander/text": "/voice"}, r"no topic /voice\. It has /speech"),
        ({"odom": "/speech"}, "/speech is std_msgs/msg/String, but odom is nav_msgs"),
        ({"orders": "/speech"}, "ours are settings, utterances"),
    ],
)
def test_a_missing_topic_is_named_with_those_that_are_there(tmp_path, renames, cause):
    with pytest.raises(InputError, match=cause):
        Bag(foreign(tmp_path / "b"), renames)


def test_of_two_teams_in_one_bag_the_user_picks_one(tmp_path):
    talk = [
        (f"/{team}/{topic}", team)
        for team in "ab"
        for topic in ("commander/text", "navigator/text")
    ]
    path = foreign(tmp_path / "b", talk)
    with pytest.raises(InputError, match="/a/commander/text and /b/commander/text could each be"):
        Bag(path)
    assert said(Bag(path, {"commander/text": "/b/commander/text"})) == [("CMD", "b"), ("RN", "b")]
