"""What the manager says, with the links that it knows to be true."""

from dataclasses import dataclass
from typing import Final

from dialogue_structure_ros.dialogue.utterance import TO_COMMANDER
from dialogue_structure_ros.manager.replies import Replies

UNANSWERED: Final = "translation-r-default"
"""The relation of a stop that follows a broken link, to which no report is awaited."""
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
    def __init__(self, replies: Replies) -> None:
        self.replies = replies
        self.last_key, self.register = 0, ""
        self._lines: list[Line] = []

    def add(self, stream: str, text: str, antecedent: str | None, relation: str | None) -> int:
        self.last_key += 1
        self._lines.append(Line(self.last_key, stream, text, antecedent, antecedent and relation))
        return self.last_key

    def tell(self, about: str | None, relation: str, reply: str, **fields: object) -> None:
        """Say one of the replies to the commander."""
        self.add(
            TO_COMMANDER,
            self.replies(self.replies.variant(reply, self.register), **fields),
            about,
            relation,
        )

    def take(self) -> list[Line]:
        lines, self._lines = self._lines, []
        return lines
