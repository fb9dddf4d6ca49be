"""What a fresh manager, with no map and a person for a navigator, says to one turn."""

from collections.abc import Sequence

from dialogue_structure_ros.dialogue.utterance import (
    COMMANDER,
    TO_COMMANDER,
    TO_NAVIGATOR,
    Utterance,
)
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.manager.replies import Replies


def first_response(fragments: Sequence[str], replies: Replies) -> dict[str, list[str]]:
    turn = Utterance("1", COMMANDER, ", ".join(fragments))
    lines = Manager(replies=replies).hear(turn, None, now=0.0)
    return {
        "to_navigator": [line.text for line in lines if line.stream == TO_NAVIGATOR],
        "to_commander": [line.text for line in lines if line.stream == TO_COMMANDER],
    }
