import numpy as np
import pytest

from dialogue_structure_ros.world.explored import Explored
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.scan import Scan

ANGLES = np.radians(np.arange(-180, 180))


def room(radius):
    return Scan(0, ANGLES, np.full(360, radius))


def test_the_area_grows_with_what_is_seen_and_counts_nothing_twice():
    explored = Explored()
    for pose in (Pose(), Pose(0, 0, 1), Pose(-20, 7)):
        explored.add(room(3.0), pose)
    assert explored.area == pytest.approx(2 * np.pi * 9, rel=0.03)
    assert explored.snapshot()[1] == pytest.approx([-23, -3, 26, 13], abs=0.11)


def test_north_is_up_and_void_beams_show_nothing():
    explored = Explored()
    explored.add(Scan(0, ANGLES, np.where(np.abs(ANGLES) < 0.5, 4.0, np.nan)), Pose(yaw=np.pi / 2))
    cells = np.asarray(explored.snapshot()[0]) > 0
    assert cells[10].sum() > 5 * cells[-10].sum()
    assert explored.area == pytest.approx(8, rel=0.06)


@pytest.mark.parametrize("x", [1e4, 1e30])
def test_a_wild_pose_costs_no_memory(x):
    explored = Explored()
    explored.add(room(1.0), Pose())
    assert not explored.add(room(1.0), Pose(x))
