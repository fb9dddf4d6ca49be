"""The situation that a dialogue takes place in, as it is estimated and as the rules read it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

TASKS: Final = ("style", "place", "activity", "relation")
UNKNOWN: Final = "unknown"
LIFETIME: Final = 10.0
"""An estimate that has not been renewed for this many seconds counts as unknown."""


@dataclass(frozen=True)
class Estimate:
    label: str = UNKNOWN
    confidence: float = 0.0


@dataclass(frozen=True)
class Situation:
    estimates: Mapping[str, Estimate] = field(default_factory=dict)
    modalities: tuple[str, ...] = ()

    def __getitem__(self, task: str) -> Estimate:
        return self.estimates.get(task, Estimate())

    def is_one_of(self, task: str, labels: str) -> bool:
        """`labels` is a list with commas between them, as the parameters have it."""
        label = self[task].label.lower()
        return label != UNKNOWN and label in (each.strip() for each in labels.lower().split(","))

    def speed_limit(self, limits: str, highest: float) -> float:
        return min(highest, speed_limits(limits).get(self["place"].label.lower(), highest))


def speed_limits(written: str) -> dict[str, float]:
    """From "Home=0.3, Car=0.1". Raises ValueError for anything else."""
    pairs = (each.partition("=") for each in written.lower().split(",") if each.strip())
    limits = {place.strip(): float(speed) for place, _, speed in pairs}
    if not all(speed > 0 for speed in limits.values()):
        raise ValueError("a speed must be above zero")
    return {place: speed for place, speed in limits.items() if place != UNKNOWN}
