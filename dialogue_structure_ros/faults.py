"""A fault that is worth showing for a while after it was last met."""

import time

_LIFETIME = 10.0


class RecentFault:
    def __init__(self) -> None:
        self._latest = ("", 0.0)

    def note(self, text: str) -> None:
        self._latest = (text, time.monotonic())

    @property
    def text(self) -> str:
        text, at = self._latest
        return text if time.monotonic() - at < _LIFETIME else ""
