"""What is said, on which floor, and how it links to what was said before."""

from dataclasses import dataclass
from typing import Final

COMMANDER: Final = "CMD"
TO_COMMANDER: Final = "DM->CMD"
TO_NAVIGATOR: Final = "DM->RN"
NAVIGATOR: Final = "RN"
STREAMS: Final = (COMMANDER, TO_COMMANDER, TO_NAVIGATOR, NAVIGATOR)

MAX_UTTERANCE_CHARACTERS: Final = 2000
DOUBTFUL_BELOW: Final = 0.8
"""A structure with less confidence than this is marked wherever it is shown."""


@dataclass(frozen=True, slots=True)
class Utterance:
    """One speaker's stretch of talk on one floor. `time` is in seconds from any origin.

    `confidence` is a recogniser's, that these were the words.
    """

    id: str
    stream: str
    text: str
    time: float | None = None
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Structure:
    """An utterance's place in the dialogue.

    `unit` numbers its transaction unit, and is None when the utterance is off the task.
    `spans_run` is SCOUT's `*`: the link is to the whole run of talk that ends at `antecedent`.
    """

    unit: int | None
    antecedent: str | None = None
    relation: str | None = None
    spans_run: bool = False
    unit_confidence: float = 1.0
    antecedent_confidence: float = 1.0
    relation_confidence: float = 1.0

    @property
    def confidence(self) -> float:
        return min(self.unit_confidence, self.antecedent_confidence, self.relation_confidence)


@dataclass(frozen=True, slots=True)
class KnownLink:
    """A link that the speaker vouches for. Without an antecedent, the line opens a unit."""

    antecedent: str | None
    relation: str | None


def shortened(text: str) -> str:
    """A text past the limit stays just past it, and keeps both ends, where a "stop" would be."""
    half = MAX_UTTERANCE_CHARACTERS // 2
    return text if len(text) <= 2 * half else f"{text[:half]} … {text[-half:]}"


def printable(text: str) -> str:
    """Without the control characters that could steer a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
