"""Robots that are not the simulator's: other shapes, other lidars, and wheels that slip."""

import math
from dataclasses import replace

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from dialogue_structure_ros.manager.language.reports import read_report
from dialogue_structure_ros.navigator.navigator import Navigator, Outputs
from dialogue_structure_ros.navigator.teleop import Teleop
from dialogue_structure_ros.settings import DEFAULT_WORLD, NavigatorSettings, updated
from dialogue_structure_ros.sim import lidar
from dialogue_structure_ros.sim.sdf import load_world
from dialogue_structure_ros.world.body import SIDE_MARGIN, Body
from dialogue_structure_ros.world.frames import Frames
from dialogue_structure_ros.world.pose import STILL, Pose, wrapped
from dialogue_structure_ros.world.scan import Mount, Scan
from dialogue_structure_ros.world.site_file import load_site

SITE = load_site(DEFAULT_WORLD.with_suffix(".yaml"))
LIDAR = lidar.Lidar(load_world(DEFAULT_WORLD).visuals)
LONG = "[[0.6, 0.2], [0.6, -0.2], [-0.2, -0.2], [-0.2, 0.2]]"


def advanced(pose, velocity):
    x, y = pose.to_world(np.array([0.05 * velocity.linear, 0]))
    return Pose(x, y, wrapped(pose.yaw + 0.05 * velocity.angular))


class Robot:
    """`is_held` says where its wheels turn in vain."""

    def __init__(self, at=(0, 0, 0), mount=(), view=360, noise=0.0, **parameters):
        self.true = self.odometry = Pose(*at)
        self.mount, self.view, self.noise = Mount(*mount), math.radians(view), noise
        self.is_held, self.sense = lambda pose: False, LIDAR.ranges
        self.velocity, self.reports, self.time, self.fastest = STILL, [], 0.0, 0.0
        self.chance = np.random.default_rng(0)
        outputs = Outputs(lambda wanted: setattr(self, "velocity", wanted), self.reports.append)
        self.navigator = Navigator(updated(NavigatorSettings(), parameters), SITE, outputs)
        self.navigator.senses.set_mount(self.mount)

    def scan(self):
        lens = self.mount.placed_at(self.true)
        ranges = self.sense(replace(lens, yaw=lens.yaw + self.mount.yaw))
        ranges = ranges + self.chance.normal(0, self.noise, 360)
        ranges[self.chance.random(360) < 5 * self.noise] = np.nan
        seen = np.abs(lidar.ANGLES) <= self.view / 2
        return Scan(self.time, lidar.ANGLES[seen] * (-1) ** self.mount.upside_down, ranges[seen])

    def do(self, line, after=2.0):
        self.time += after
        self.navigator.hear(line, self.time)
        while self.navigator.is_busy:
            self.time += 0.05
            self.odometry, moved = (advanced(e, self.velocity) for e in (self.odometry, self.true))
            self.true = self.true if self.is_held(moved) else moved
            self.fastest = max(self.fastest, abs(self.velocity.linear))
            self.navigator.senses.add_scan(self.scan())
            self.navigator.on_odometry(self.time, self.odometry, self.time)
        return self.reports[-1]


@pytest.mark.parametrize("mount", [(), (0.15, 0.1, 0.5), (-0.1, 0, math.pi), (0.1, -0.1, 1, True)])
def test_it_stops_the_same_gap_from_a_wall_wherever_the_lidar_sits(mount):
    robot = Robot((0, -1, math.pi), mount, footprint=LONG)
    assert "something is in the way" in robot.do("move forward 5 meters")
    assert robot.true.x == pytest.approx(-2.94 + 0.6 + SIDE_MARGIN + 0.2, abs=0.01)


def test_a_long_robot_does_not_swing_its_nose_into_a_wall():
    robot = Robot((-2.5, 0, math.pi / 2), footprint=LONG)
    assert "something is in the way" in robot.do("turn left 90 degrees")
    corners = shapely.get_coordinates(robot.navigator.guard.body.outline)
    assert -2.94 < robot.true.to_world(corners)[:, 0].min() < -2.85
    assert robot.do("turn right 90 degrees") == "done"


def test_a_mast_in_the_lidars_view_is_no_obstacle():
    robot = Robot()
    robot.sense = lambda pose: np.where(abs(lidar.ANGLES - 0.1) < 0.03, 0.12, LIDAR.ranges(pose))
    assert robot.do("move forward 1 meter") == "done"


def test_it_goes_blind_only_when_told_again_and_then_slowly_and_once():
    robot, step = Robot(mount=(0.2, 0, 0), view=200), "move back 1 foot"
    assert "cannot see that way" in robot.do(step)
    assert read_report(robot.do(step, after=0.1)).failed, "too soon to be an answer"
    assert read_report(robot.do("move back 2 feet")).failed
    assert read_report(robot.do(step)).failed
    assert read_report(robot.do(step, after=100)).failed
    assert robot.true == Pose()
    assert (robot.do(step), robot.fastest) == ("done", pytest.approx(0.1))
    assert read_report(robot.do(step)).failed


def test_corners_that_it_cannot_see_are_mentioned_before_the_first_turn():
    robot = Robot(mount=(0.6, 0, 0), view=200, footprint=LONG)
    assert "corners" in robot.do("turn left 90 degrees")
    assert [robot.do("turn left 90 degrees"), robot.do("turn 180")] == ["done", "done"]


@pytest.mark.parametrize("noise", [0, 0.02])
@pytest.mark.parametrize("metres", [0.6, 2])
def test_a_robot_that_is_held_fast_says_how_far_it_really_got(noise, metres):
    robot = Robot(mount=(0.1, 0, 0), view=270, noise=noise)
    robot.is_held = lambda pose: pose.x > 0.45
    report = robot.do(f"move forward {metres} meters")
    assert "blocked" in report
    assert float(report.split()[4]) == pytest.approx(0.45, abs=0.05)
    assert robot.velocity == STILL


def test_so_does_one_that_is_held_in_a_turn():
    robot = Robot(noise=0.01)
    robot.is_held = lambda pose: pose.yaw > math.radians(40)
    assert float(robot.do("turn 180").split()[4]) == pytest.approx(40, abs=6)


@pytest.mark.parametrize("surroundings", ["building", "bare corridor", "open field"])
def test_noise_and_bare_surroundings_are_not_taken_for_slipping(surroundings):
    def corridor(pose):
        ranges = 1 / np.abs(np.sin(lidar.ANGLES + pose.yaw)).clip(1e-6)
        return np.where(ranges < 8, ranges, np.inf)

    robot = Robot(mount=(0.1, 0.05, 0), noise=0.02)
    bare = {"bare corridor": corridor, "open field": lambda _: np.full(360, np.inf)}
    robot.sense = bare.get(surroundings, LIDAR.ranges)
    for line in ("move forward 7 meters", "turn 360", "move back 3 meters"):
        assert robot.do(line) == "done"


def test_a_journey_goes_round_what_only_the_map_knows():
    robot, visited = Robot(), []
    robot.navigator.mapped = lambda: np.linspace((1.2, -1.2), (1.2, 1.2), 50)
    robot.is_held = visited.append
    assert robot.do("move into main hall") == "done"
    assert min(abs(pose.y) for pose in visited if abs(pose.x - 1.2) < 0.1) > 1.4


def test_someone_who_crosses_the_doorway_does_not_close_it_for_good():
    def with_a_passer_by(pose):
        is_there = 2.2 < robot.time < 3.2 and abs(lidar.ANGLES + pose.yaw) < 0.3
        return np.where(is_there, 2.8 - pose.x, LIDAR.ranges(pose))

    robot = Robot()
    robot.sense = with_a_passer_by
    assert robot.do("move into main hall") == "done"


def test_a_person_is_stopped_and_told_when_the_lidar_fails_and_may_then_creep():
    sent = []
    teleop = Teleop(NavigatorSettings(), sent.append)

    def hold(forward, ticks):
        for now in ticks:
            teleop.on_odometry(now, Pose(), now)
            if now < 1:
                teleop.senses.add_scan(Scan(now, lidar.ANGLES, np.full(360, 5.0)))
            teleop.steer(forward, 0, now)
            teleop.tick(now)
        return sent[-1].linear

    assert hold(1, np.arange(0, 1, 0.05)) == 0.5
    assert hold(1, np.arange(1, 4, 0.05)) == 0
    assert "nothing from my lidar" in teleop.hindrance
    hold(0, [4])
    assert hold(1, np.arange(4.05, 6, 0.05)) == 0.1


@pytest.mark.parametrize("cut_after", ["move forward 2 meters", "turn 180"])
def test_what_is_said_after_a_break_closes_no_order(cut_after):
    robot = Robot()
    robot.do(cut_after)
    finished = robot.navigator.cut_off(robot.time)

    def cut_in_mid_step(pose):
        if pose.change_from(start) > 0.3:
            robot.reports.append(robot.navigator.cut_off(robot.time))

    start, robot.is_held = robot.true, cut_in_mid_step
    for remark in (finished, robot.do(cut_after.replace("forward", "back"))):
        assert read_report(remark) == replace(read_report("hello there"), has_detail=True)


@settings(max_examples=60)
@given(st.floats(-3, 3), st.floats(-1, 1), st.booleans())
def test_the_free_distance_is_where_the_outline_first_touches(ahead, left, backward):
    body = Body(0, [(0.6, 0.1), (0.3, -0.3), (-0.2, -0.2), (-0.3, 0.25)])
    padded = body.outline.buffer(SIDE_MARGIN)
    travel = np.arange(0, 4, 0.002)
    touches = shapely.contains_xy(padded, ahead + (travel if backward else -travel), left)
    if not touches[0] and padded.bounds[1] + 0.01 < left < padded.bounds[3] - 0.01:
        expected = travel[touches.argmax()] if touches.any() else math.inf
        found = body.free_distance(np.array([[ahead, left]]), backward)
        assert found == pytest.approx(expected, abs=0.01)


@given(st.floats(-3, 3), st.floats(-3, 3), st.booleans())
def test_frames_are_chained_as_tf_chains_them(first, second, flipped):
    frames = Frames()
    lens = Rotation.from_euler("xyz", (math.pi * flipped, 0, second))
    frames.add("/base", "plate", (1, 0, 0.2), Rotation.from_euler("z", first).as_quat())
    frames.add("plate", "laser", (0.5, 0, 0), lens.as_quat())
    frames.add("plate", "tilted", (0, 0, 0), Rotation.from_euler("y", 0.5).as_quat())
    pose, is_flipped = frames.place_of("laser", "base")
    expected = Pose(1 + math.cos(first) / 2, math.sin(first) / 2, first + second)
    assert (pose.change_from(expected), is_flipped) == (pytest.approx(0, abs=1e-9), flipped)
    assert frames.place_of("tilted", "base") is frames.place_of("laser", "map") is None
