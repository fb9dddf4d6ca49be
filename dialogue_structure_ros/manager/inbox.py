"""Pairs each utterance with its structure, so that the manager hears both together."""

from collections import OrderedDict, deque

from dialogue_structure_ros.dialogue.utterance import COMMANDER, Structure, Utterance
from dialogue_structure_ros.manager.language.understanding import understand

PATIENCE = 0.5
"""How long an utterance waits for its structure, in seconds."""

_MOST_EARLY = 2000


class Inbox:
    """Order is kept, except that a stop waits for nothing and voids the commander's lines ahead."""

    def __init__(self) -> None:
        self.parser_is_up = True
        self._waiting: deque[tuple[Utterance, float]] = deque()
        self._structures: OrderedDict[str, Structure] = OrderedDict()

    def add_utterance(self, said: Utterance, now: float, needs_structure: bool = True) -> None:
        if said.stream == COMMANDER and understand(said.text).stop:
            others = [each for each, _ in self._waiting if each.stream != COMMANDER]
            self._waiting = deque((each, now) for each in (*others, said))
        else:
            self._waiting.append((said, now + PATIENCE * needs_structure))

    def add_structure(self, id_: str, structure: Structure) -> None:
        self._structures[id_] = structure
        if len(self._structures) > _MOST_EARLY:
            self._structures.popitem(last=False)

    def take(self, now: float) -> tuple[Utterance, Structure | None] | None:
        if not self._waiting:
            return None
        said, deadline = self._waiting[0]
        if said.id not in self._structures and now < deadline and self.parser_is_up:
            return None
        self._waiting.popleft()
        return said, self._structures.pop(said.id, None)
