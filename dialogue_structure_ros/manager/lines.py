"""What the manager says, with the links that it knows to be true."""

from dataclasses import dataclass
from typing import Final

PREVIOUS_LINE: Final = "previous"
"""As an antecedent: the manager's last line on the same stream, which has no id yet."""


@dataclass(frozen=True)
class Line:
    key: int
    stream: str
    text: str
    antecedent: str | None
    relation: str | None


class Outbox:
    def __init__(self) -> None:
        self.last_key = 0
        self._lines: list[Line] = []

    def add(self, stream: str, text: str, antecedent: str | None, relation: str | None) -> int:
        self.last_key += 1
        self._lines.append(Line(self.last_key, stream, text, antecedent, antecedent and relation))
        return self.last_key

    def take(self) -> list[Line]:
        lines, self._lines = self._lines, []
        return lines
