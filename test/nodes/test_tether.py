import time
from unittest.mock import create_autospec

from dialogue_structure_ros import msg
from dialogue_structure_ros.navigator.navigator import Navigator
from dialogue_structure_ros.nodes import topics
from dialogue_structure_ros.nodes.tether import Tether


def test_the_report_of_a_break_waits_until_the_floors_node_hears_the_new_manager(team, node):
    navigator, beats, reports = create_autospec(Navigator), [], []
    navigator.cut_off.return_value = "When contact was lost, I had moved 3 feet"
    Tether(node, navigator, announces=False)
    node.create_subscription(msg.Heartbeat, topics.HEARTBEAT, beats.append, topics.PULSE)
    node.create_subscription(msg.Relay, topics.REPORTS, reports.append, topics.DIALOGUE)
    pulse = node.create_publisher(msg.Heartbeat, topics.HEARTBEAT, topics.PULSE)

    def beat_for(seconds, manager, heard_by_floors):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            ours = [beat.instance for beat in beats if beat.node == node.get_name()][-1:]
            pulse.publish(
                msg.Heartbeat(node="floors", instance="f", hears=[*ours, heard_by_floors])
            )
            pulse.publish(msg.Heartbeat(node="manager", instance=manager, hears=[*ours, "f"]))
            team.idle(0.05)

    beat_for(0.5, manager="old", heard_by_floors="old")
    beat_for(0.5, manager="new", heard_by_floors="old")
    assert navigator.cut_off.called
    assert not reports
    beat_for(0.2, manager="new", heard_by_floors="new")
    team.until(lambda: reports)
    assert [report.text for report in reports] == [navigator.cut_off.return_value]
