import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import interfaces
import pytest
from diagnostic_msgs.msg import DiagnosticArray
from nav_msgs.msg import Odometry
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import Bool, String
from support import mfd
from team import LEAN
from visualization_msgs.msg import MarkerArray

from dialogue_structure_ros import msg
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.recording.bag import Bag
from dialogue_structure_ros.settings import DEFAULT_WORLD

REMAP = "remap:=" + ",".join(f"{name}=/rover/{name}" for name in ("cmd_vel", "odom", "scan", "map"))


@pytest.fixture
def with_tf(pytestconfig):
    return interfaces.built(pytestconfig.cache.mkdir("interfaces"), "tf2_msgs", interfaces.TF)


@pytest.fixture
def rover(team, with_tf):
    team.listen("/rover/odom", Odometry)
    script = Path(__file__).with_name("foreign_robot.py")
    with subprocess.Popen([sys.executable, script], env=os.environ | with_tf) as process:
        yield lambda: [messages.pose(each) for each in team.got["/rover/odom"]]
        process.kill()


def inflict(team, fault):
    faults = team.node.create_publisher(String, "/rover/fault", 1)
    team.until(faults.get_subscription_count)
    faults.publish(String(data=fault))
    team.idle(0.3)


def doctor(team):
    return mfd("doctor", f"namespace:={team.namespace}", *LEAN)


def test_another_robot_is_driven_by_its_own_topics_frames_and_map(team, rover, with_tf):
    team.listen("markers", MarkerArray)
    site = f"site:={DEFAULT_WORLD.with_suffix('.yaml')}"
    team.start("sim:=none", REMAP, site, *LEAN, environment=with_tf)
    team.until(lambda: team.got["markers"])
    assert "something is in the way" in team.order("move back 4 meters")
    assert rover()[-1].x == pytest.approx(-2.94 + 0.25 + 0.2, abs=0.02)
    assert team.order("go into the main hall") == "done"
    assert min(abs(pose.y) for pose in rover() if abs(pose.x - 1.2) < 0.1) > 1.4
    drawn = [marker for each in team.got["markers"] for marker in each.markers]
    assert {"kitchen", "move into main hall"} <= {marker.text for marker in drawn}
    assert any(marker.ns == "path" and marker.points for marker in drawn)
    team.say("turn 360")
    team.idle(0.5)
    inflict(team, "hung")
    team.until_told("my odometry has stopped")
    (mount,) = Bag(team.bag).records(["lidar_mount"])
    assert mount.message.ahead == pytest.approx(-0.15)


def test_a_lidar_of_unknown_place_keeps_the_robot_still(team, rover):
    team.listen("/diagnostics", DiagnosticArray)
    team.start("sim:=none", REMAP, *LEAN)
    assert "where my lidar is mounted" in team.order("move forward 1 meter")
    team.until(lambda: any("lidar_mount" in m.status[0].message for m in team.got["/diagnostics"]))
    inflict(team, "nameless")
    assert "where my lidar is mounted" in team.order("move forward 2 meters")
    assert rover()[-1].x == 0


def test_leave_to_turn_blind_ends_with_the_trial(team, rover, with_tf, tmp_path):
    corners = "[[0.3, 0.2], [-0.3, 0.2], [-0.3, -0.2], [0.3, -0.2]]"
    (tmp_path / "p.yaml").write_text(f"navigator: {{ros__parameters: {{footprint: '{corners}'}}}}")
    trials = team.node.create_publisher(msg.Trial, "trial", 10)
    inflict(team, "blinkered")
    team.start("sim:=none", REMAP, "params:=p.yaml", *LEAN, environment=with_tf)
    assert "cannot see" in team.order("turn left 10 degrees")
    team.idle(1.1)
    assert team.order("turn left 10 degrees") == team.order("turn right 20 degrees") == "done"
    trials.publish(msg.Trial(event="start"))
    team.idle(0.5)
    assert "cannot see" in team.order("turn left 30 degrees")


def test_the_doctor_names_each_fault_and_its_cure(team, rover, tmp_path):
    (tmp_path / "p.yaml").write_text(
        "navigator: {ros__parameters: {lidar_mount: [-0.15, 0, 3.14]}}"
    )
    team.start("sim:=none", "remap:=odom=/rover/odom scan:=/rover/scan", "params:=p.yaml", *LEAN)
    team.node.create_publisher(String, "wizard/to_commander", qos_profile_sensor_data)
    team.node.create_publisher(Bool, "wizard/to_navigator", 1)
    team.listen("/diagnostics", DiagnosticArray)
    team.node.destroy_subscription(next(s for s in team.node.subscriptions if "cmd_" in s.topic))
    inflict(team, "skew")
    beats = team.node.create_publisher(msg.Heartbeat, "heartbeat", 1)
    with ThreadPoolExecutor() as pool:
        checking = pool.submit(doctor, team)
        while not checking.done():
            beats.publish(msg.Heartbeat(node="speech", instance="1", wall_time=time.time() + 60))
            team.idle(0.2)
    result = checking.result()
    assert result.returncode == 1
    for words in (
        "Try remap:=cmd_vel=/rover/cmd_vel",
        "camera/image_raw. Start the robot's driver",
        "wizard/to_commander: best effort publisher and reliable subscription",
        "as std_msgs/msg/Bool, but",
        "/rover/scan is stamped +",
        "The clock of the machine that runs speech is +",
    ):
        assert words in result.stdout
    team.until(lambda: any("wizard/to_" in m.status[0].message for m in team.got["/diagnostics"]))


def test_the_doctor_finds_nothing_wrong_with_a_sound_graph_and_sim_publishes_tf(team, with_tf):
    team.start(*LEAN, environment=with_tf)
    result = mfd("doctor", f"namespace:={team.namespace}")
    assert result.returncode == 0, result.stdout
    assert "floors, manager, navigator, sim, structure" in result.stdout
    assert "run: mfd models fetch" in result.stdout
    listener = f"""
import rclpy, rclpy.wait_for_message, tf2_msgs.msg
rclpy.init()
node, topic = rclpy.create_node("listener"), "/{team.namespace}/tf"
print(rclpy.wait_for_message.wait_for_message(tf2_msgs.msg.TFMessage, node, topic))"""
    heard = subprocess.check_output([sys.executable, "-c", listener], env=os.environ | with_tf)
    assert b"frame_id='odom'), child_frame_id='base_link'" in heard
