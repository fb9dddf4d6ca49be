"""What is wrong with a running system, in words for its user."""

import time
from dataclasses import dataclass
from enum import Enum

_LIFETIME = 10.0


class Severity(Enum):
    OK = "ok"
    NOTE = "note"
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    severity: Severity
    text: str


class RecentFault:
    """It is worth showing for a while after it was last met."""

    def __init__(self) -> None:
        self._latest = ("", 0.0)

    def note(self, text: str) -> None:
        self._latest = (text, time.monotonic())

    @property
    def text(self) -> str:
        text, at = self._latest
        return text if time.monotonic() - at < _LIFETIME else ""
