"""Names as users give them to the places of their own site."""

import pytest

from dialogue_structure_ros.manager.conversation import Conversation
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.world.pose import Pose
from dialogue_structure_ros.world.site_file import load_site

SITE = """
rooms:
  - {name: Ward, corners: [[-2, -2], [2, 2]]}
  - {name: Room 2, corners: [[2, -2], [6, 2]]}
  - {name: Room One, corners: [[6, -2], [9, 2]]}
  - {name: "Bay\u00a0A", corners: [[9, -2], [12, 2]]}
  - {name: Bay B, corners: [[12, -2], [15, 2]]}
  - {name: yard, corners: [[15, -2], [18, 2]]}
doorways:
  - {between: [ward, room 2], at: [2, 0]}
objects:
  - {name: pump 1, at: [1, 1]}
  - {name: pump 2, at: [1, -1]}
  - {name: gas meter, at: [1.5, 0]}
  - {name: X-ray machine, at: [-1, 0]}
"""


@pytest.mark.parametrize(
    ("lines", "step"),
    [
        (["go into room one"], "move into room one"),
        (["go into the yard"], "move into yard"),
        (["go to the gas meter"], "move to gas meter"),
        (["move forward a yard"], "move forward 1 yard"),
        (["go to room 2"], "move into room 2"),
        (["go to room 3"], None),
        (["go to bay A"], "move into bay a"),
        (["go to the bay"], None),
        (["go to the next room"], "move into room 2"),
        (["go to pump one"], "move to pump 1"),
        (["go to the pump"], None),
        (["go through the other door"], None),
        (["go through", "yes"], "move into room 2"),
        (["go to the pump", "the right one"], "move to pump 2"),
        (["go to the pump", "pump 1"], "move to pump 1"),
        (["go to the nearest pump"], None),
        (["go to the broken pump"], None),
        (["face the x-ray machine"], "turn to face x-ray machine"),
    ],
)
def test_a_description_picks_one_landmark_or_none(tmp_path, lines, step):
    (tmp_path / "site.yaml").write_text(SITE, encoding="utf-8")
    manager = Manager(site=load_site(tmp_path / "site.yaml"))
    manager.surroundings.add_odometry(0, Pose())
    manager.surroundings.seen += manager.surroundings.site.objects
    talk = Conversation(manager, None)
    said = [line for text in lines for line in talk.hear("CMD", text)]
    assert [line.text for line in said if line.stream == "DM->RN"] == ([step] if step else [])
