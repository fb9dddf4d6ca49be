import math

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.settings import DEFAULT_WORLD
from dialogue_structure_ros.sim import lidar
from dialogue_structure_ros.sim.sdf import load_world
from dialogue_structure_ros.sim.simulator import ROBOT_RADIUS, TICK, Simulator
from dialogue_structure_ros.world.pose import STILL, Pose, Velocity
from dialogue_structure_ros.world.site_file import load_site

BOX = "<box><size>1 2 1</size></box>"
VISUALS = load_world(DEFAULT_WORLD).visuals
LIDAR = lidar.Lidar(VISUALS)
SOLID = shapely.union_all([shape.footprint(lidar.HEIGHT, lidar.HEIGHT) for shape in VISUALS])


def world(tmp_path, geometry=BOX, pose="<pose>3 0 0.5 0 0 0</pose>"):
    shape = f"<geometry>{geometry}</geometry>"
    path = tmp_path / "w.sdf"
    path.write_text(
        f'<sdf><world><model name="thing">{pose}<link name="l"><visual name="v">{shape}'
        "<material><diffuse>1 0 0 1</diffuse></material></visual>"
        f'<collision name="c">{shape}</collision></link></model></world></sdf>'
    )
    return path


def test_the_robot_starts_with_two_metres_clear_all_round():
    assert Simulator().obstacles.distance(shapely.Point(0, 0)) >= 2 + ROBOT_RADIUS


def test_the_site_map_fits_the_world():
    site = load_site(DEFAULT_WORLD.with_suffix(".yaml"))
    assert len(site.rooms) >= 6
    assert all(SOLID.distance(shapely.Point(o.x, o.y)) < 0.15 for o in site.objects)
    assert all(SOLID.distance(shapely.Point(d.x, d.y)) > 0.5 for d in site.doorways)


@given(st.floats(3.5, 16), st.floats(-0.1, 0.1), st.floats(-math.pi, math.pi), st.integers(0, 359))
def test_the_lidar_agrees_with_plain_geometry(x, y, yaw, beam):
    angle, reach = yaw + lidar.ANGLES[beam], lidar.MAX_RANGE
    ray = shapely.LineString([(x, y), (x + reach * math.cos(angle), y + reach * math.sin(angle))])
    hit = ray.intersection(SOLID)
    wanted = math.inf if hit.is_empty else hit.distance(shapely.Point(x, y))
    assert LIDAR.ranges(Pose(x, y, yaw))[beam] == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(
    ("geometry", "pose", "distance"),
    [
        (BOX, "<pose>3 0 0.5 0 0 0</pose>", 2.5),
        (BOX, '<pose degrees="true">3 0 0.5 0 0 90</pose>', 2.0),
        ("<sphere><radius>0.5</radius></sphere>", "<pose>3 0 0.15 0 0 0</pose>", 2.5),
        (
            "<cylinder><radius>.5</radius><length>2</length></cylinder>",
            "<pose>3 0 .2 0 1.5708 0</pose>",
            2,
        ),
    ],
)
def test_each_primitive_is_sensed_where_the_file_puts_it(tmp_path, geometry, pose, distance):
    simulator = Simulator(world(tmp_path, geometry, pose))
    assert simulator.scan().ranges[lidar.BEAMS // 2] == pytest.approx(distance, abs=0.01)
    red, green, _ = simulator.picture()[270, 320]
    assert red > 150 > 10 > green


def test_what_is_on_the_left_is_drawn_on_the_left(tmp_path):
    picture = Simulator(world(tmp_path, pose="<pose>4 2 0.5 0 0 0</pose>")).picture()
    assert np.flatnonzero((picture[..., 1] == 0).any(axis=0)).max() < 320


def test_it_halts_soon_after_commands_cease():
    simulator = Simulator()
    simulator.drive(Velocity(0.5, 0))
    for _ in range(round(0.35 / TICK)):
        simulator.tick()
    assert simulator.velocity == STILL
    assert 0 < simulator.pose.x < 0.15


def test_it_cannot_drive_through_things(tmp_path):
    simulator = Simulator(world(tmp_path))
    for _ in range(100):
        simulator.drive(Velocity(1000, 0))
        simulator.tick()
    assert simulator.collisions
    assert simulator.pose.x <= 2.5 - ROBOT_RADIUS


@pytest.mark.parametrize(
    ("geometry", "pose", "cause"),
    [
        ("<mesh><uri>a.dae</uri></mesh>", "", "'thing'.*<mesh> is not supported"),
        ("<box><size>1 1</size></box>", "", "<size> must be 3"),
        ("<box><size>1 1 nan</size></box>", "", "<size> must be 3"),
        (BOX, '<pose relative_to="x">3 0 0 0 0 0</pose>', "relative to its parent"),
        (BOX, "<include/>", "<include> is not supported"),
        (BOX, "", "something stands there"),
        ("<box>", "", "mismatched tag: line 1"),
    ],
)
def test_a_world_that_cannot_be_simulated_is_refused(tmp_path, geometry, pose, cause):
    with pytest.raises(InputError, match=rf"w\.sdf: .*{cause}"):
        Simulator(world(tmp_path, geometry, pose))
