import math
from dataclasses import replace

import numpy as np
import pytest

from dialogue_structure_ros.manager.language.reports import read_report
from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.settings import DEFAULT_WORLD, NavigatorSettings
from dialogue_structure_ros.sim.simulator import Simulator
from dialogue_structure_ros.world.pose import STILL, Pose, wrapped
from dialogue_structure_ros.world.site_file import load_site

SITE = load_site(DEFAULT_WORLD.with_suffix(".yaml"))
BOX = "<pose>2 0 0.5 0 0 0</pose><geometry><box><size>1.6 1.6 1</size></box></geometry>"
CRATE = f"""<sdf version="1.9"><world name="yard"><model name="crate"><static>true</static>
<link name="body"><collision name="c">{BOX}</collision><visual name="v">{BOX}</visual></link>
</model></world></sdf>"""


class Rig:
    """A navigator on the simulator, whose wires a test can cut."""

    def __init__(self):
        self.sim, self.reports = Simulator(), []
        self.odometry = self.motors = True
        self.lidar = lambda scan: scan
        self.navigator = Navigator(
            NavigatorSettings(), SITE, Outputs(self._drive, self.reports.append)
        )

    def _drive(self, velocity):
        self.last_command = velocity
        if self.motors:
            self.sim.drive(velocity)

    def run(self, *lines, ticks=5000):
        for line in lines:
            self.navigator.hear(line, self.sim.time)
        for _ in range(ticks):
            if not self.navigator.is_busy:
                break
            self.sim.tick()
            if self.lidar:
                self.navigator.senses.add_scan(self.lidar(self.sim.scan()))
            if self.odometry:
                self.navigator.on_odometry(self.sim.time, self.sim.pose, self.sim.time)
            self.navigator.watch(self.sim.time)
        return self.sim.pose

    def assert_failed(self, words):
        assert len(self.reports) == 1
        assert words in self.reports[0]
        assert read_report(self.reports[0]).failed
        assert self.last_command == STILL


@pytest.fixture
def rig():
    return Rig()


@pytest.mark.parametrize(
    ("lines", "x", "y", "degrees"),
    [
        (["move forward 3 feet", "then. . .", "turn left 90 degrees"], 0.9144, 0, 90),
        (["move back 0.5 meters"], -0.5, 0, 0),
        (["turn to face Southwest", "move forward 1 meter"], -0.707, -0.707, -135),
        (["turn 180"], 0, 0, 180),
        (["turn right 270 degrees"], 0, 0, 90),
        (["turn left 1 degrees"], 0, 0, 1),
    ],
)
def test_steps_end_where_they_should(rig, lines, x, y, degrees):
    pose = rig.run(*lines)
    assert pose.distance_to(x, y) < 0.01
    assert abs(wrapped(pose.yaw - math.radians(degrees))) < math.radians(0.2)
    assert set(rig.reports) == {"done"}


def test_a_whole_turn_goes_all_the_way_round(rig):
    assert abs(rig.run("turn 360", ticks=68).yaw) > 3
    assert abs(rig.run().yaw) < 0.01


def test_it_stops_short_says_how_far_it_got_and_drops_the_rest(rig):
    pose = rig.run("move back 5 meters", "then. . .", "turn 180")
    rig.assert_failed(f"could only move {-pose.x:.2f} meters")
    assert (rig.sim.collisions, pose.yaw) == (0, 0)
    assert -2.6 < pose.x < -2.4


def test_a_stop_is_immediate_and_says_how_far_it_got(rig):
    pose = rig.run("move forward 2 meters", "turn 180", ticks=30)
    rig.run("stop")
    assert rig.reports == [f"stopped after moving {pose.x:.2f} meters"]
    assert rig.last_command == STILL
    assert not rig.navigator.is_busy


@pytest.mark.parametrize(
    ("wire", "words"), [("odometry", "odometry"), ("lidar", "lidar"), ("motors", "stuck")]
)
@pytest.mark.parametrize("ticks", [0, 20])
def test_a_cut_wire_is_reported_and_never_done(rig, wire, words, ticks):
    rig.run("move forward 2 meters", ticks=ticks)
    setattr(rig, wire, False)
    rig.run()
    rig.assert_failed(words)


def test_it_does_not_move_where_it_is_blind(rig):
    rig.lidar = lambda scan: replace(
        scan, ranges=np.where(abs(scan.angles) > 2, np.nan, scan.ranges)
    )
    assert rig.run("move back 1 foot") == Pose()
    rig.assert_failed("cannot see")


def test_a_clock_that_jumps_back_ends_the_step(rig):
    rig.run("move forward 2 meters", ticks=30)
    rig.sim = Simulator()
    assert rig.run() == Pose()
    rig.assert_failed("restarted")


@pytest.mark.parametrize(
    ("line", "words"),
    [("send image", "camera"), ("dance", "language"), ("move to mars", "not on my map")],
)
def test_what_cannot_be_done_is_reported(rig, line, words):
    rig.run(line)
    rig.assert_failed(words)


@pytest.mark.parametrize("room", ["kitchen", "dormitory", "workshop"])
def test_it_finds_its_way_into_a_room(rig, room):
    pose = rig.run(f"move into {room}")
    assert (SITE.room_at(pose.x, pose.y).name, rig.reports, rig.sim.collisions) == (
        room,
        ["done"],
        0,
    )


def test_it_ends_beside_an_object_and_facing_it(rig):
    pose, chair = rig.run("move to red chair"), SITE.find("red chair")
    assert 0.6 < pose.distance_to(chair.x, chair.y) < 1.3
    assert abs(pose.bearing_to(chair.x, chair.y)) < 0.02


def test_a_place_with_no_way_in_is_reported(rig, tmp_path):
    (world := tmp_path / "crate.sdf").write_text(CRATE)
    rig.sim = Simulator(world)
    rig.run("move to earlier position (2.00, 0.00, 0)")
    rig.assert_failed("no way")
    assert rig.sim.pose.distance_to(0, 0) > 2, "it has looked at the far side"
    assert rig.sim.collisions == 0
