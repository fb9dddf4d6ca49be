"""Recording and replay, on the live graph."""

import json
import random
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from diagnostic_msgs.msg import DiagnosticArray
from kills import kill_once
from rclpy.serialization import deserialize_message
from rosgraph_msgs.msg import Clock
from support import FORMAT_1, assert_refused, mfd
from team import LEAN

from dialogue_structure_ros import msg
from dialogue_structure_ros.bench.chromium import links
from dialogue_structure_ros.dialogue.reading import read_labelled
from dialogue_structure_ros.graph.description import for_replay
from dialogue_structure_ros.nodes.conversions import stamp
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.recording.evaluation import evaluate_bag
from dialogue_structure_ros.recording.format import TOPICS, typestore


def ros_type(topic):
    package, _, name = TOPICS[topic].split("/")
    return getattr(sys.modules[f"{package}.msg"], name)


def texts(bag):
    return [record.message.text for record in Bag(bag).records(["utterances"])]


def test_a_run_is_recorded_whole_without_video_or_tokens(team):
    team.start("speed:=5")
    team.say("take a picture")
    team.until(lambda: "sent" in team.texts() and team.got["commander/picture"])
    team.until(lambda: len(team.got["structure"]) == len(team.got["utterances"]) == 5)
    team.stop()
    bag, decoded = Bag(team.bag), {}
    for record in bag.records(TOPICS):
        message = deserialize_message(record.data, ros_type(record.topic))
        decoded.setdefault(record.topic, []).append(message)
    for topic in ("utterances", "structure", "commander/picture"):
        assert decoded[topic] == team.got[topic]
    assert {"odom", "scan", "settings", "dm/desk"} < decoded.keys()
    assert not bag.has("camera/image_raw")
    assert not bag.has("audio")
    assert bag.settings["nodes"]["navigator"]["max_speed"] == 0.5
    assert (team.bag / "metadata.yaml").exists()
    stored = b"".join(path.read_bytes() for path in team.bag.iterdir())
    for link in links(team.log.read_text()).values():
        assert link.split("/")[-2].encode() not in stored


def test_the_bags_type_hashes_are_those_of_ros():
    described = Path(sys.prefix, "share", "dialogue_structure_ros", "msg", "Utterance.json")
    assert typestore().hash_rihs01(TOPICS["utterances"]) in described.read_text()


def test_a_kill_loses_nothing_that_was_shown(team, tmp_path):
    shown, lost = kill_once(team, random.Random(1))
    assert shown
    assert lost == set()
    assert mfd("export", team.bag, "--out", tmp_path / "x.txt").returncode == 0
    assert len(read_labelled([tmp_path / "x.txt"])[0].rows) >= len(shown)


def test_a_full_disk_is_reported_and_the_dialogue_is_saved_once_there_is_room(team):
    team.listen("/diagnostics", DiagnosticArray)
    team.start("record_media:=video")
    team.until(lambda: (team.bag / "bag_0.mcap").stat().st_size > 1e6)
    floors, unlimited = team.children["floors"], resource.RLIM_INFINITY
    floors.rlimit(resource.RLIMIT_FSIZE, (0, unlimited))
    team.start_moving()
    team.say("stop")
    team.until(lambda: any("stopped after" in said.text for said in team.got["utterances"]))
    team.until(lambda: "NOT RECORDING" in team.log.read_text())
    team.until(
        lambda: any("NOT RECORDING" in m.status[0].message for m in team.got["/diagnostics"])
    )
    floors.rlimit(resource.RLIMIT_FSIZE, (unlimited, unlimited))
    team.until(lambda: "Recording again" in team.log.read_text())
    team.stop()
    assert texts(team.bag) == [said.text for said in team.got["utterances"]]
    assert next(Bag(team.bag).records(["camera/image_raw"])).message.width == 640


def test_a_folder_that_cannot_be_recorded_to_is_named(ros, tmp_path):
    (tmp_path / "file").touch()
    result = mfd("up", f"record:={tmp_path}/file", "namespace:=nowhere", stdin=subprocess.DEVNULL)
    assert_refused(result, "file", "record:=false")


def test_scout_replayed_over_ros_has_exactly_the_labels_of_mfd_parse(ros, data, tmp_path):
    corpus, bags, replayed, parsed = (tmp_path / name for name in "abcd")
    corpus.mkdir()
    for path in sorted((data / "scout" / "test").glob("*.txt"))[::5]:
        shutil.copy(path, corpus)
    assert mfd("import", corpus, "--out", bags).returncode == 0
    assert mfd("replay", bags, "--out", replayed).returncode == 0
    assert mfd("parse", corpus, "--out", parsed).returncode == 0

    def links_of(transcript):
        return [(s.unit, s.antecedent, s.relation, s.spans_run) for s in transcript.structures]

    wanted = read_labelled([parsed])
    assert len(wanted) == 9
    for transcript in wanted:
        (result,), _ = evaluate_bag(replayed / transcript.name, {})
        assert links_of(result.predicted) == links_of(transcript)
    from_bags = json.loads(mfd("evaluate", "bag", replayed, "--json").stdout)["groups"]["all"]
    from_files = json.loads(mfd("evaluate", "structure", corpus, "--json").stdout)
    assert from_bags["ant_f1"] == pytest.approx(from_files["ant_f1"], abs=0.006)


def test_a_replay_gives_the_same_at_every_rate_and_as_without_ros(ros, tmp_path):
    def replayed(rate):
        assert mfd("replay", FORMAT_1, "--out", tmp_path / rate, "--rate", rate).returncode == 0
        return [(r.topic, r.time, repr(r.message)) for r in Bag(tmp_path / rate).records(TOPICS)]

    fast = replayed("0")
    assert fast == replayed("3")
    count = sum(1 for _ in Bag(FORMAT_1).records(["odom", "scan", "utterances"]))
    assert sum(topic in ("odom", "scan", "utterances") for topic, *_ in fast) == count
    (over_ros,), _ = evaluate_bag(tmp_path / "0", {})
    (in_process,), _ = evaluate_bag(FORMAT_1, {}, "shipped")
    assert over_ros.counts["same"] == in_process.counts["same"] == 1
    assert over_ros.figures == in_process.figures


def test_a_replay_has_no_node_that_drives_and_stays_on_this_machine(monkeypatch):
    monkeypatch.setenv("ROS_DISCOVERY_SERVER", "127.0.0.1:11811")
    graph = for_replay("x", "")
    assert list(graph.nodes) == ["structure", "shadow"]
    assert "ROS_DISCOVERY_SERVER" not in graph.environment


def play(team, topics):
    """Publishes the bag's messages as a player does."""
    if not hasattr(team, "players"):
        team.players = {t: team.node.create_publisher(ros_type(t), t, 1000) for t in topics}
        team.until(lambda: team.players["utterances"].get_subscription_count() >= 5)
    for record in Bag(FORMAT_1).records(topics):
        team.players[record.topic].publish(record.data)
        team.idle(0.001)


def test_the_listening_nodes_start_afresh_when_a_bag_is_looped(team):
    team.listen("dm/proposals", msg.Proposal)
    team.start("replay:=true", wait=False)
    team.until(lambda: "Ready" in team.log.read_text())
    count = len(texts(FORMAT_1))
    for lap in (1, 2):
        play(team, ["settings", "utterances", "odom", "scan", "trial"])
        team.until(lambda lap=lap: len(team.got["structure"]) == lap * count)
    team.until(lambda: len(team.got["dm/proposals"]) == 6)
    assert team.got["structure"][:count] == team.got["structure"][count:]
    proposed = [[line.text for line in each.lines] for each in team.got["dm/proposals"]]
    assert proposed[:3] == proposed[3:]
    assert proposed[1][0] == "move forward 6 inches"
    assert team.got["cmd_vel"] == team.got["dm/to_navigator"] == []


def test_a_bag_played_into_a_live_graph_moves_nothing_and_jams_nothing(team):
    team.start()
    play(team, ["utterances"])
    team.idle(1)
    assert team.got["cmd_vel"] == team.got["dm/to_navigator"] == []
    team.say("where are you")
    team.until_told("lobby")


def test_on_a_played_clock_questions_lapse_by_it_and_a_jump_back_starts_afresh(team):
    clock = team.node.create_publisher(Clock, "/clock", 10)
    team.start("sim:=none", "navigator:=wizard", "use_sim_time:=true", *LEAN)

    def at(seconds, text=None):
        clock.publish(Clock(clock=stamp(seconds)))
        team.idle(0.5)
        heard = len(team.texts())
        if text:
            team.say(text)
            team.until(lambda: len(team.texts()) > heard)

    at(100, "move forward")
    at(200)
    team.until_told("no answer")
    at(201, "move forward 90 meters")
    at(100, "yes")
    assert (team.texts()[-1], team.texts("dm/to_navigator")) == ("OK.", [])
    team.until(lambda: team.got["utterances"][-1].text == "OK.")
    last = team.got["utterances"][-2]
    assert (last.id, messages.time_of(last)) == (1, 100)
