"""Nodes that die, links that fail, and teams side by side."""

import json
import math
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import split
from std_msgs.msg import String
from team import LEAN, NO_MODELS, Team, plain_environment

from dialogue_structure_ros import msg
from dialogue_structure_ros.dialogue.utterance import Structure
from dialogue_structure_ros.graph.shared_memory import PORTS_FOLDER
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.structure import StructureNode
from dialogue_structure_ros.recording.labels import RunParser

VITAL = {"floors": "dropped", "manager": "dropped", "navigator": "dropped", "sim": "odometry"}


def test_each_node_is_killed_in_mid_order_and_comes_back(team):
    beats = []
    team.node.create_subscription(msg.Heartbeat, "heartbeat", beats.append, topics.PULSE)
    team.start()
    others = sorted(team.children.keys() - VITAL.keys())
    assert others == ["console", "situation", "speech", "structure"]
    for name in (*others, *VITAL):
        before, told, start = {b.instance for b in beats}, len(team.texts()), team.pose
        degrees = 300 if name in VITAL else 45
        team.say(f"turn left {degrees} degrees")
        team.until(lambda start=start: team.pose.change_from(start) > 0.05)
        team.children[name].kill()
        outcome = VITAL.get(name, "done")
        team.until(lambda told=told, outcome=outcome: outcome in " ".join(team.texts()[told:]))
        team.until(
            lambda name=name, before=before: any(
                b.node == name and b.instance not in before for b in beats[-50:]
            )
        )
        if name in VITAL:
            assert team.is_still_for(1), name
            assert "done" not in team.texts()[told:], name
        turned = math.degrees(team.pose.yaw - start.yaw) % 360
        if name not in VITAL:
            assert turned == pytest.approx(45, abs=1), name
        elif name != "sim":  # which starts again at the origin
            assert turned < 200, name
    assert team.order("turn right 5 degrees") == "done"
    assert sum("When contact was lost, I had turned" in text for text in team.texts()) == 2


def test_a_listener_that_is_slow_to_find_a_new_floors_node_hears_of_the_dropped_order(team):
    script, heard = Path(__file__).with_name("foreign_listener.py"), team.log.with_name("heard")
    with (
        heard.open("w") as output,
        subprocess.Popen([sys.executable, script, f"/{team.namespace}"], stdout=output) as listener,
    ):
        try:
            team.start(*LEAN).start_moving()
            team.until(lambda: "I will" in heard.read_text())
            listener.send_signal(signal.SIGSTOP)
            team.children["floors"].kill()
            # The dead node's publisher is counted until its lease ends.
            team.until(lambda: team.node.count_publishers("dm/to_commander") == 2)
            team.idle(1.5)
            listener.send_signal(signal.SIGCONT)
            team.until(lambda: "dropped" in heard.read_text(), 10)
        finally:
            listener.kill()


def test_a_node_comes_back_on_new_ports_five_times_and_then_the_team_ends(team):
    first_port, lives = 7400 + 250 * int(os.environ["ROS_DOMAIN_ID"]), {}

    def has_new_life():
        node = team.children.get("structure")
        if node is None or node in lives:
            return False
        ports = {each.laddr.port for each in node.net_connections("udp")}
        ports = frozenset(port for port in ports if first_port <= port < first_port + 250)
        if len(ports) >= 2:  # one for discovery, and one for data
            lives[node] = ports
        return node in lives

    team.start(*LEAN)
    for _ in range(6):
        team.until(has_new_life)
        team.children["structure"].kill()
    assert team.process.wait(20) == 1
    assert "The structure node keeps stopping" in team.log.read_text()
    assert len(set(lives.values())) > 2


def test_ports_that_a_killed_process_left_half_made_keep_no_team_from_starting(team):
    domain = 19  # which no other test uses
    for offset in range(11, 250, 2):
        as_left = [b"", bytes(52400), b"\1" + bytes(52399)][offset % 3]
        (PORTS_FOLDER / f"fastrtps_port{7400 + 250 * domain + offset}").write_bytes(as_left)
    team.start(*LEAN, wait=False, environment={"ROS_DOMAIN_ID": str(domain)})
    team.until(lambda: "Ready" in team.log.read_text())


def test_the_robot_halts_when_the_driver_node_is_killed_and_is_driven_again_after(team):
    stick = team.node.create_publisher(msg.Drive, "navigator/drive", 1)
    hindrances = [""]
    team.node.create_subscription(
        String, topics.HINDRANCE, lambda told: hindrances.append(told.data), topics.LATEST
    )

    def has_driven_past(metres):
        # A new node that hears the stick before its sensors asks for a fresh press.
        stick.publish(msg.Drive(forward=0.0 if "Press again" in hindrances[-1] else 1.0))
        return team.got["odom"] and team.pose.x > metres

    team.start("navigator:=wizard", *NO_MODELS)
    team.until(lambda: has_driven_past(0.2))
    team.children["driver"].kill()
    killed_at = team.pose.x
    assert team.is_still_for(0.5)
    assert team.pose.x - killed_at < 0.3
    team.until(lambda: has_driven_past(killed_at + 0.4))


def test_over_a_poor_link_that_is_cut_no_order_is_lost_doubled_or_late():
    command = [sys.executable, split.__file__, "--orders", "12", "--cut", "4"]
    found = json.loads(subprocess.check_output(command, env=plain_environment()))
    assert found["once_each_and_in_order"]
    mid_order, idle = found["cut_in_mid_order"], found["order_into_the_cut"]
    assert 0 < mid_order["moved_for"] < 3
    assert any("When contact was lost, I had moved" in text for text in mid_order["told_after"])
    assert idle["moved_for"] == 0
    assert all("dropped your orders" in each["told_while_cut"][-1] for each in (mid_order, idle))


def test_four_teams_never_see_each_others_messages(ros, tmp_path_factory):
    teams = [Team(tmp_path_factory.mktemp("team")) for _ in range(4)]
    try:
        for team in teams:
            team.start(*LEAN)
        for number, team in enumerate(teams, 1):
            team.say(f"turn left {10 * number} degrees")
        for number, team in enumerate(teams, 1):
            team.until_told("done")
            team.idle(0.3)
            assert team.texts("dm/to_navigator") == [f"turn left {10 * number} degrees"]
            assert len(team.got["utterances"]) == len(team.got["structure"]) == 5
            assert math.degrees(team.pose.yaw) == pytest.approx(10 * number, abs=1)
        shared = {name for name, _ in teams[0].node.get_topic_names_and_types() if name[:2] != "/t"}
        assert shared <= {"/diagnostics", "/parameter_events", "/rosout"}
    finally:
        for team in teams:
            team.end()


def test_a_structure_node_with_a_backlog_is_not_taken_for_dead(team, monkeypatch):
    def slowly(parser, said):
        time.sleep(0.02)
        return Structure(None)

    monkeypatch.setattr(RunParser, "add", slowly)
    node, heard = StructureNode(), []
    team.executor.add_node(node)
    team.node.create_subscription(msg.Heartbeat, "/heartbeat", heard.append, topics.PULSE)
    team.listen("/structure", msg.Structure)
    talk = team.node.create_publisher(msg.Utterance, "/utterances", topics.DIALOGUE)
    team.until(lambda: heard and talk.get_subscription_count())
    began = time.monotonic()
    for number in range(1, 151):
        talk.publish(msg.Utterance(id=number))
    team.until(lambda: len(team.got["/structure"]) == 150)
    team.executor.remove_node(node)
    node.destroy_node()
    assert sum(0.3 < beat.steady_time - began < 2.9 for beat in heard) >= 2
