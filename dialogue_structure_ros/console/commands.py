"""What a page may send. A role's list is all that it can do."""

import re
from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter

from dialogue_structure_ros.console.access import Role
from dialogue_structure_ros.dialogue.utterance import MAX_UTTERANCE_CHARACTERS


def _one_line(text: str) -> str:
    """A ROS string would end at a NUL."""
    return re.sub(r"[\x00-\x1f\x7f]", " ", text).strip()


def _within_limit(text: str) -> str:
    if len(text) > MAX_UTTERANCE_CHARACTERS:
        raise ValueError(f"That is too long. Keep to {MAX_UTTERANCE_CHARACTERS} characters.")
    return text


def _filled(text: str) -> str:
    if not text:
        raise ValueError("There is nothing to send.")
    return text


_Text = Annotated[str, AfterValidator(_one_line), AfterValidator(_within_limit)]
_Line = Annotated[_Text, AfterValidator(_filled)]
_Name = Annotated[str, Field(max_length=80), AfterValidator(_one_line)]
_Share = Annotated[float, Field(ge=-1, le=1)]
_Number = Annotated[int, Field(ge=1, lt=10**9)]


class _Strict(BaseModel, extra="forbid"):
    pass


class Envelope(_Strict):
    """`id` lets a page repeat a command without its being done twice.

    `age` is the seconds since it was given, and `server` the one that it was first sent to.
    """

    id: Annotated[str, Field(max_length=64)] = ""
    age: float = 0.0
    server: Annotated[str, Field(max_length=64)] = ""
    command: dict[str, Any]


class Say(_Strict):
    type: Literal["say"]
    text: _Line


class Halt(_Strict):
    type: Literal["stop"]


class Drive(_Strict):
    type: Literal["drive"]
    forward: _Share
    left: _Share


class Key(_Strict):
    type: Literal["done", "picture", "cant", "zero"]


class Addressed(_Strict):
    stream: Literal["DM->CMD", "DM->RN"]
    text: _Line


class Relay(_Strict):
    type: Literal["relay"]
    lines: Annotated[list[Addressed], Field(min_length=1, max_length=2)]


class Decide(_Strict):
    type: Literal["decide"]
    run: _Name
    proposal: _Name
    lines: Annotated[list[Addressed], Field(max_length=200)]


class Switch(_Strict):
    type: Literal["mode"]
    mode: Literal["auto", "wizard", "assisted"]


class StartTrial(_Strict):
    type: Literal["start"]
    participant: _Name
    condition: _Name = ""
    minutes: Annotated[float, Field(ge=0, le=1440)] = 0.0
    reset_robot: bool = False


class EndTrial(_Strict):
    type: Literal["end"]


class Note(_Strict):
    type: Literal["note"]
    text: _Line


class Label(_Strict):
    type: Literal["label"]
    labels: dict[Literal["style", "place", "activity", "relation"], _Name]


class Correct(_Strict):
    type: Literal["correct"]
    run: _Name
    id: _Number
    unit: _Number | None
    antecedent: _Number | None
    relation: _Name | None
    spans_run: bool = False


Command = (
    Say
    | Halt
    | Drive
    | Key
    | Relay
    | Decide
    | Switch
    | StartTrial
    | EndTrial
    | Note
    | Label
    | Correct
)


def _one_of(*kinds: type[_Strict]) -> TypeAdapter[Command]:
    either: Any = Annotated[reduce(or_, kinds), Field(discriminator="type")]
    return TypeAdapter(either)


ALLOWED: Mapping[Role, TypeAdapter[Command]] = {
    "commander": _one_of(Say, Halt),
    "navigator": _one_of(Say, Drive, Key),
    "wizard": _one_of(Relay, Decide, Switch, Halt),
    "experimenter": _one_of(StartTrial, EndTrial, Note, Label, Correct, Switch, Halt),
}
