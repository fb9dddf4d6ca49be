import math

from dialogue_structure_ros.navigator.teleop import PERIOD, Teleop
from dialogue_structure_ros.settings import NavigatorSettings
from dialogue_structure_ros.sim.simulator import Simulator
from dialogue_structure_ros.world.pose import STILL


def driven(seconds, stick, rig=None):
    if rig is None:
        simulator = Simulator()
        rig = simulator, Teleop(NavigatorSettings(), simulator.drive)
    simulator, teleop = rig
    for _ in range(round(seconds / PERIOD)):
        teleop.on_odometry(simulator.time, simulator.pose, simulator.time)
        teleop.senses.add_scan(simulator.scan())
        if stick:
            teleop.steer(*stick, simulator.time)
        teleop.tick(simulator.time)
        simulator.tick()
    return rig


def test_it_halts_within_half_a_second_of_the_last_word():
    simulator, _ = rig = driven(2, (1, 0))
    assert simulator.velocity.linear == 0.5
    driven(0.4, None, rig)
    assert simulator.velocity == STILL


def test_a_stop_holds_until_the_stick_is_let_go():
    simulator, teleop = rig = driven(1, (0, 1))
    teleop.stop()
    driven(1, (0, 1), rig)
    assert simulator.velocity == STILL
    driven(1, (0, 1), driven(PERIOD, (0, 0), rig))
    assert simulator.velocity.angular == 1


def test_it_stops_short_of_a_wall_and_can_back_away():
    simulator, teleop = rig = driven(10, (-9, 0))
    assert (simulator.collisions, teleop.hindrance) == (0, "Something is in the way.")
    assert simulator.pose.x < -2.3
    driven(1, (1, 0), rig)
    assert simulator.velocity.linear == 0.5


def test_a_stick_of_nan_is_let_go():
    simulator, _ = driven(PERIOD, (math.nan, 1), driven(1, (1, 0)))
    assert simulator.velocity == STILL
