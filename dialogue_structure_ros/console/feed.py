"""Everything that one role may see, and each of its pages' place in that."""

import asyncio
import json
from collections import deque
from collections.abc import AsyncGenerator
from itertools import islice

MAX_EVENTS = 20_000
_EVENTS_A_MESSAGE = 500


class Feed:
    """Events pile up, while each state keeps only its latest value.

    A page has no queue of its own, only a position. So a slow one costs no memory, delays nobody,
    and skips the states that it was too slow for.
    """

    def __init__(self) -> None:
        self._events: deque[str] = deque(maxlen=MAX_EVENTS)
        self._count = self._clearings = 0
        self._states: dict[str, str] = {}
        self._readers: set[asyncio.Event] = set()

    @property
    def readers(self) -> int:
        return len(self._readers)

    def add(self, kind: str, **fields: object) -> None:
        self._events.append(json.dumps({"type": kind, **fields}))
        self._count += 1
        self._wake()

    def set(self, name: str, value: object) -> None:
        state = json.dumps({"type": name, "value": value})
        if self._states.get(name) != state:
            self._states[name] = state
            self._wake()

    def clear(self) -> None:
        self._events.clear()
        self._count, self._clearings = 0, self._clearings + 1
        self._wake()

    async def read(self) -> AsyncGenerator[str, None]:
        """JSON arrays: first the whole view, then each change."""
        news, clearings, position = asyncio.Event(), -1, 0
        sent: dict[str, str] = {}
        self._readers.add(news)
        try:
            while True:
                news.clear()
                items = []
                if clearings != self._clearings or self._count - position > len(self._events):
                    clearings, position = self._clearings, self._count - len(self._events)
                    items.append('{"type": "clear"}')
                items += [state for name, state in self._states.items() if sent.get(name) != state]
                sent = dict(self._states)
                unread = list(islice(reversed(self._events), self._count - position))
                events = unread[::-1][:_EVENTS_A_MESSAGE]
                position += len(events)
                if items or events:
                    yield f"[{','.join(items + events)}]"
                else:
                    await news.wait()
        finally:
            self._readers.discard(news)

    def _wake(self) -> None:
        for news in self._readers:
            news.set()
