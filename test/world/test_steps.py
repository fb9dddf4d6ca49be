import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogue_structure_ros.world import steps
from dialogue_structure_ros.world.pose import Pose

AMOUNTS = st.integers(1, 10**7).map(lambda thousandths: thousandths / 1000)
STEPS = st.one_of(
    st.builds(steps.Move, AMOUNTS, st.sampled_from(list(steps.METRES_PER)), st.booleans()),
    st.builds(steps.Turn, AMOUNTS, st.sampled_from(["left", "right"])),
    st.builds(steps.Turn, st.sampled_from([180, 360])),
    st.builds(steps.Face, st.sampled_from(steps.COMPASS)),
    st.builds(steps.Visit, landmark=st.sampled_from(["orange cone", "TV room", "the north wall"])),
    st.builds(steps.Visit.returning_to, st.builds(Pose, *[st.floats(-3, 3)] * 3)),
    st.sampled_from([steps.SendImage(), steps.Stop(), steps.MoveUntilBlocked()]),
)


@given(STEPS)
def test_steps_print_and_parse_back_the_same(step):
    assert steps.parse_step(str(step)) == step


@pytest.mark.parametrize("line", ["turn 90", "move forward", "move forward -3 feet", "move 3", ""])
def test_a_line_that_leaves_something_out_is_no_step(line):
    assert steps.parse_step(line) is None
