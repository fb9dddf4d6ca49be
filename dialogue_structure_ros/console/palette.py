"""The wizard's ready-made lines, from a YAML file. docs/consoles.md gives the format."""

import re
from collections import Counter
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, StringConstraints

from dialogue_structure_ros.dialogue.utterance import (
    MAX_UTTERANCE_CHARACTERS,
    TO_COMMANDER,
    TO_NAVIGATOR,
)
from dialogue_structure_ros.errors import InputError
from dialogue_structure_ros.validation import listed, validated
from dialogue_structure_ros.world.site import Site
from dialogue_structure_ros.yaml_files import read_mapping

DEFAULT_PALETTE = Path(__file__).with_name("palette.yaml")
_TAKEN_KEYS = "acenrx"

_Text = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_UTTERANCE_CHARACTERS)
]


class _Entry(BaseModel, extra="forbid"):
    navigator: _Text = ""
    commander: _Text = ""
    key: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)] = ""


class _Palette(BaseModel, extra="forbid"):
    slots: dict[str, Annotated[list[_Text], BeforeValidator(listed)]] = {}
    groups: dict[str, Annotated[list[_Entry], BeforeValidator(listed)]]


def load_palette(path: Path | None, site: Site) -> dict[str, object]:
    """As the page takes it: the entries in order, and each slot's suggestions."""
    path = path or DEFAULT_PALETTE
    written = validated(read_mapping(path), _Palette, path)
    entries = []
    for group, members in written.groups.items():
        for number, entry in enumerate(members, 1):
            if fault := _fault(entry):
                raise InputError(path, f"{group}, entry {number}: {fault}")
            lines = [(TO_NAVIGATOR, entry.navigator), (TO_COMMANDER, entry.commander)]
            said = [{"stream": stream, "text": text} for stream, text in lines if text]
            entries.append({"group": group, "key": entry.key, "lines": said})
    for key, uses in Counter(entry["key"] for entry in entries).items():
        if key and uses > 1:
            raise InputError(path, f"{uses} entries have the key {key!r}")
    places = {
        "room": [room.name for room in site.rooms],
        "landmark": [each.name for each in (*site.objects, *site.doorways)],
    }
    return {"entries": entries, "slots": places | written.slots}


def _fault(entry: _Entry) -> str | None:
    if not (entry.navigator or entry.commander):
        return "give it a line for the commander, for the navigator or for both"
    if re.search("[{}]", re.sub(r"\{\w+\}", "", f"{entry.navigator} {entry.commander}")):
        return "write a slot as one word in braces, such as {distance}"
    if entry.key and (not re.fullmatch("[a-z0-9]", entry.key) or entry.key in _TAKEN_KEYS):
        return f"its key must be one digit, or a letter other than {', '.join(_TAKEN_KEYS)}"
    return None
