"""Which column of a transcript holds what, judged from its header."""

import re
from dataclasses import dataclass

from dialogue_structure_ros.dialogue.utterance import COMMANDER, NAVIGATOR, STREAMS

_SPELLINGS = {
    "id": ("id", "no", "number", "utteranceid"),
    "time": ("time", "timestamp"),
    "stream": ("stream", "speaker"),
    "text": ("text", "utterance"),
    "unit": ("tu", "transaction", "transactionunit", "unit"),
    "antecedent": ("ant", "antecedent"),
    "relation": ("rel", "relation"),
    "context": ("context", "contextualinfo"),
}
_FIELDS = {spelling: field for field, spellings in _SPELLINGS.items() for spelling in spellings}
# Experiment 4 has three versions of the commander's words. The labels are for the transcribed one.
_UNUSED = ("commanderasr", "commandernormalized", "")
_STREAMS = {
    "commander": COMMANDER,
    "commandertranscribed": COMMANDER,
    "navigator": NAVIGATOR,
    "none": "",
    **{re.sub(r"\W", "", stream.lower()): stream for stream in STREAMS},
}


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def stream_name(written: str) -> str:
    """SCOUT's name for a stream however it is typed; any other name stands as it is."""
    return _STREAMS.get(_key(written), written)


@dataclass(frozen=True)
class Columns:
    """Positions by field. In the wide layout each stream has a column, listed in `streams`."""

    fields: dict[str, int]
    streams: dict[int, str]
    count: int

    @classmethod
    def from_header(cls, cells: list[str]) -> "Columns | None":
        """None when the cells are not a header. Raises ValueError when they are ambiguous."""
        keys = [_key(cell) for cell in cells]
        fields = {_FIELDS[key]: index for index, key in enumerate(keys) if key in _FIELDS}
        streams: dict[int, str] = {}
        if not {"stream", "text"} <= fields.keys():
            labels = [fields[name] for name in ("unit", "antecedent", "relation") if name in fields]
            streams = {
                index: stream_name(cells[index].strip())
                for index, key in enumerate(keys[: min(labels, default=None)])
                if key not in _FIELDS and key not in _UNUSED
            }
            known = set(streams.values()) & set(STREAMS)  # a row of data has one too
            if len(known) < 2 and not {"id", "time"} <= fields.keys():
                return None
            if len(streams) < 2 or "text" in fields or "stream" in fields:
                return None
        for index, key in enumerate(keys):
            if key in _FIELDS and fields[_FIELDS[key]] != index:
                raise ValueError(f"two columns could be the {_FIELDS[key]}; rename one")
        return cls(fields, streams, len(cells))
