"""A study's trial, as its experimenter marks it."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class TrialEvent:
    """`minutes` is the time allowed, or 0 for no limit."""

    event: Literal["start", "note", "end"]
    participant: str = ""
    condition: str = ""
    notes: str = ""
    minutes: float = 0.0
    reset_robot: bool = False
