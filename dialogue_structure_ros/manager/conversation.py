"""Both floors, the parser and the manager in one process, on a clock that the caller moves."""

from collections.abc import Callable, Iterable

from dialogue_structure_ros.dialogue.utterance import (
    TO_NAVIGATOR,
    KnownLink,
    Structure,
    Utterance,
)
from dialogue_structure_ros.manager.lines import PREVIOUS_LINE, Line
from dialogue_structure_ros.manager.manager import Manager
from dialogue_structure_ros.structure.parser import Parser


class Conversation:
    """Without a parser, the manager works as it does when the structure node is down."""

    def __init__(self, manager: Manager, parser: Parser | None) -> None:
        self.manager = manager
        self.now = 0.0
        self.said: list[Utterance] = []
        self.structures: list[Structure | None] = []
        self.navigator: Callable[[str], None] = lambda _: None
        self._stream = parser.stream() if parser else None
        self._latest_on: dict[str, str] = {}

    def hear(self, stream: str, text: str) -> list[Line]:
        """A line of the commander's or the navigator's. Returns the manager's answer."""
        said, structure = self._add(stream, text, None)
        return self._deliver(self.manager.hear(said, structure, self.now))

    def wait(self, seconds: float) -> list[Line]:
        self.now += seconds
        return self._deliver(self.manager.tick(self.now))

    def _add(
        self, stream: str, text: str, known: KnownLink | None
    ) -> tuple[Utterance, Structure | None]:
        said = Utterance(str(len(self.said) + 1), stream, text, self.now)
        self.said.append(said)
        self.structures.append(self._stream.add(said, known) if self._stream else None)
        self._latest_on[stream] = said.id
        return said, self.structures[-1]

    def _deliver(self, lines: Iterable[Line]) -> list[Line]:
        lines = list(lines)
        for line in lines:
            follows = line.antecedent == PREVIOUS_LINE
            antecedent = self._latest_on.get(line.stream) if follows else line.antecedent
            said, _ = self._add(line.stream, line.text, KnownLink(antecedent, line.relation))
            self.manager.right_floor.note_id(line.key, said.id)
            if line.stream == TO_NAVIGATOR:
                self.navigator(line.text)
        return lines
