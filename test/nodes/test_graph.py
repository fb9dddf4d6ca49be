import io
import ipaddress
import math
import signal
import subprocess

import psutil
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from geometry_msgs.msg import Twist
from PIL import Image
from std_msgs.msg import String
from support import assert_refused, mfd
from team import LEAN, NO_MODELS

from dialogue_structure_ros.recording import messages

ORDER = "move forward three feet, turn left ninety degrees and send me a picture"


def test_an_order_published_the_moment_of_matching_is_carried_out(team):
    team.start("speed:=5", wait=False)
    team.until(team.commander.get_subscription_count)
    team.say(ORDER)
    team.until_told("done")
    team.until(lambda: team.got["commander/picture"])
    team.until(lambda: len(team.got["structure"]) == len(team.got["utterances"]) == 9)
    assert team.pose.distance_to(0.9144, 0) < 0.03
    assert abs(math.degrees(team.pose.yaw) - 90) < 2
    picture = Image.open(io.BytesIO(bytes(team.got["commander/picture"][0].data)))
    red, _, blue = picture.getpixel((200, 280))
    assert blue > 2 * red, "facing north, the camera sees the blue sofa"
    assert [said.id for said in team.got["utterances"]] == list(range(1, 10))
    links = [(found.unit, found.antecedent) for found in team.got["structure"]]
    assert links == [(1, antecedent) for antecedent in (0, 1, 1, 2, 1, 5, 1, 7, 8)]


def test_it_listens_on_loopback_only_and_keeps_its_namespace_to_itself(team):
    team.start()
    processes = [psutil.Process(team.process.pid), *team.children.values()]
    addresses = {each.laddr.ip for process in processes for each in process.net_connections()}
    addresses |= {each.laddr.ip for each in psutil.Process().net_connections("udp")}  # the probe
    assert len(processes) == 9
    assert addresses
    assert all(ipaddress.ip_address(address).is_loopback for address in addresses)
    assert_refused(mfd("up", f"namespace:={team.namespace}"), "already running")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_stops_the_robot_and_leaves_no_process(team, number):
    team.start().start_moving()
    children = list(team.children.values())
    team.process.send_signal(number)
    team.until(lambda: team.got["cmd_vel"][-1] == Twist())
    assert team.process.wait(20) == (-number if number == signal.SIGKILL else 0)
    team.until(
        lambda: not any(c.is_running() and c.status() != psutil.STATUS_ZOMBIE for c in children)
    )


def test_a_signal_during_start_up_is_quiet(team):
    team.start(wait=False)
    team.until(lambda: len(team.children) == 8)
    children = list(team.children.values())
    team.process.send_signal(signal.SIGINT)
    assert team.process.wait(20) == 0
    assert not any(child.is_running() for child in children)


def test_when_the_navigator_dies_the_robot_stops_and_the_order_is_not_repeated(team):
    team.start(*LEAN).start_moving()
    team.children["navigator"].kill()
    killed_at = len(team.got["odom"])
    team.until_told("lost contact")
    moving = [m for m in team.got["odom"][killed_at:] if m.twist.twist.linear.x]
    stamps = [messages.time_of(m) for m in (team.got["odom"][killed_at - 1], *moving)]
    assert stamps[-1] - stamps[0] <= 0.5
    assert team.is_still_for(3)
    assert not any("done" in text for text in team.texts())


def test_without_the_structure_node_orders_and_stop_work_and_diagnostics_say_so(team):
    team.listen("/diagnostics", DiagnosticArray)
    team.start(*LEAN)
    structure = team.children["structure"]
    structure.suspend()
    try:
        team.start_moving()
        team.say("stop")
        team.until_told("stopped after")
        team.until(
            lambda: any("node is down" in m.status[0].message for m in team.got["/diagnostics"])
        )
    finally:
        structure.resume()
    assert team.is_still_for(0.5)


def test_a_person_can_be_the_navigator_and_a_burst_keeps_its_order(team):
    team.start("sim:=none", "navigator:=wizard", *LEAN)
    team.say(ORDER)
    team.until(lambda: len(team.texts("dm/to_navigator")) == 5)
    team.navigator.publish(String(data="uh done and sent"))
    team.until_told("done, sent")
    burst = [f"remark {number}" for number in range(200)]
    for text in burst:
        team.say(text)
    team.until(lambda: len(team.got["structure"]) == len(team.got["utterances"]) == 409)
    assert [said.text for said in team.got["utterances"] if said.stream == "CMD"] == [ORDER, *burst]


def test_a_script_waits_for_each_line_and_saves_the_pictures(ros, tmp_path):
    script = tmp_path / "script.txt"
    script.write_bytes(
        b"\xef\xbb\xbf# a comment\r\nturn left\r\n\r\n90\r\ntake a picture\r\nwhere are you\r\n"
    )
    result = mfd("up", "--script", script, "speed:=10", "namespace:=scripted", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "I'm in the lobby, facing north." in result.stdout.splitlines()[-1]
    (picture,) = tmp_path.glob("mfd_runs/*/*.jpg")
    assert Image.open(picture).size == (640, 480)


@pytest.mark.parametrize(
    "argument", ["world", "model", "params", "site", "replies", "palette", "certificate"]
)
def test_a_bad_file_gives_one_line_that_names_it(ros, tmp_path, argument):
    (tmp_path / "my file").write_text("{ <nonsense")
    nodes = NO_MODELS if argument in ("palette", "certificate") else LEAN
    arguments = (f"{argument}:=my file", "namespace:=refused", *nodes)
    result = mfd("up", *arguments, cwd=tmp_path, stdin=subprocess.DEVNULL)
    assert_refused(result, tmp_path / "my file")
