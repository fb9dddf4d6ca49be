import io

import psutil
import pytest
from missions import run
from nav_msgs.msg import Odometry
from PIL import Image
from support import assert_refused, mfd
from team import LEAN

from dialogue_structure_ros import msg
from dialogue_structure_ros.recording import messages
from dialogue_structure_ros.settings import DEFAULT_WORLD

pytestmark = pytest.mark.timeout(1500)  # the first run downloads Gazebo
KERB = """<model name="kerb"><static>true</static><link name="body"><collision name="kerb">
<pose>-0.8 0 0.05 0 0 0</pose><geometry><box><size>0.2 2 0.1</size></box></geometry>
</collision></link></model></world>"""


@pytest.fixture(scope="session", autouse=True)
def _installed():
    result = mfd("gazebo", "install", timeout=1200)
    assert result.returncode == 0, result.stderr


def test_a_short_mission_a_kerb_and_a_killed_navigator(team, tmp_path):
    def true_pose():
        team.idle(0.3)
        return messages.pose(team.got["true_pose"][-1])

    (tmp_path / "kerb.sdf").write_text(DEFAULT_WORLD.read_text().replace("</world>", KERB))
    team.listen("true_pose", Odometry)
    trials = team.node.create_publisher(msg.Trial, "trial", 10)
    team.start("sim:=gazebo", "world:=kerb.sdf", *LEAN)
    lines = ("turn right 270 degrees", "take a picture", "move forward 1 foot")
    for line, metres, degrees in run(team, "gazebo", lines):
        assert (metres < 0.05, degrees < 3) == (True, True), (line, metres, degrees)
    picture = Image.open(io.BytesIO(bytes(team.got["commander/picture"][0].data)))
    red, _, blue = picture.getpixel((200, 280))
    assert blue > 1.5 * red, "facing north, the camera sees the blue sofa"
    assert messages.time_of(team.got["utterances"][-1]) < 1000, "it runs on simulation time"

    trials.publish(msg.Trial(event="start", reset_robot=True))
    team.until(lambda: abs(true_pose().yaw) < 0.01 and abs(team.pose.yaw) < 0.01)
    team.idle(2)
    report = team.order("move back 2 meters")
    assert "blocked" in report
    assert float(report.split()[4]) == pytest.approx(-true_pose().x, abs=0.08)

    team.say("move forward 2 meters")
    team.until(lambda: true_pose().x > -0.3)
    team.children["navigator"].kill()
    killed_at = true_pose()
    team.until_told("lost contact")
    assert true_pose().change_from(killed_at) < 0.2

    gazebo = team.children["gazebo"].children()
    team.children["gazebo"].kill()
    team.until(
        lambda: all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in gazebo)
    )


@pytest.mark.parametrize(
    ("environment", "cure"),
    [
        ({"MFD_GAZEBO": "nowhere"}, "mfd gazebo install"),
        ({"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}, "libegl1"),
    ],
)
def test_without_gazebo_or_rendering_it_says_what_to_install(
    ros, tmp_path, monkeypatch, environment, cure
):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert_refused(mfd("up", "sim:=gazebo", "record:=false", *LEAN, cwd=tmp_path), cure)


@pytest.mark.parametrize(
    ("uri", "cause"),
    [("https://models.invalid/table", "would be downloaded"), ("model://table", "model://table")],
)
def test_a_model_that_is_not_on_disk_is_refused(ros, tmp_path, uri, cause):
    include = f"<include><uri>{uri}</uri></include></world>"
    (tmp_path / "w.sdf").write_text(DEFAULT_WORLD.read_text().replace("</world>", include))
    result = mfd("up", "sim:=gazebo", "world:=w.sdf", "record:=false", *LEAN, cwd=tmp_path)
    assert_refused(result, "w.sdf", cause)
