import pytest

from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.world.site_file import load_site

ROOM = "rooms:\n  - {name: Lab, corners: [[0, 0], [4, 4]]}\n"


def load(tmp_path, text):
    (tmp_path / "site.yaml").write_text(text)
    return load_site(tmp_path / "site.yaml")


def test_an_object_knows_its_room_and_its_nouns(tmp_path):
    site = load(
        tmp_path, ROOM + "objects:\n  - name: Red Pump\n    at: 1, 2.5\n    also_called: motor\n"
    )
    pump = site.find("red pump")
    assert (pump.x, pump.y, pump.rooms, pump.nouns) == (1, 2.5, ("lab",), ("pump", "motor"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no rooms"),
        ("rooms: [", "line 1"),
        (ROOM + ROOM, "'rooms' is given twice"),
        (ROOM + "objects: [{name: a, at: [1, x]}]", "objects, entry 1, at"),
        (ROOM + "objects: [{name: a, at: [1,5, 2,5]}]", "objects, entry 1, at"),
        (ROOM + "objects: [{name: a, at: [1, 1], color: red}]", "color"),
        (ROOM + "objects: [{name: lab, at: [1, 1]}]", "2 things are named 'lab'"),
        (ROOM + "objects: [{name: a, at: [1500, 1]}]", "metres"),
        (ROOM + "doorways: [{between: [lab, yard], at: [4, 2]}]", "no room named 'yard'"),
        ("rooms: [{name: a, corners: [[0, 0], [1, 1], [1, 0], [0, 1]]}]", "in order"),
    ],
)
def test_a_fault_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"site\.yaml: .*{cause}"):
        load(tmp_path, text)
