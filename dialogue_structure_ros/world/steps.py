"""The navigator's restricted language, as typed steps that print and parse."""

import math
import re
from dataclasses import dataclass
from typing import Final, Literal, get_args

from dialogue_structure_ros.world.pose import Pose

METRES_PER: Final = {
    "feet": 0.3048,
    "inches": 0.0254,
    "yards": 0.9144,
    "meters": 1.0,
    "centimeters": 0.01,
}
_SINGULAR: Final = dict(
    zip(METRES_PER, ("foot", "inch", "yard", "meter", "centimeter"), strict=True)
)
_UNITS: Final = {spelling: unit for unit, one in _SINGULAR.items() for spelling in (unit, one)}

COMPASS: Final = tuple("east northeast north northwest west southwest south southeast".split())
"""Every 45 degrees of yaw."""

THEN: Final = "then. . ."
_SIGNED = r"(-?\d{1,7}(?:\.\d+)?)"


def number(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def distance(amount: float, unit: str) -> str:
    return f"{number(amount)} {_SINGULAR[unit] if amount == 1 else unit}"


@dataclass(frozen=True)
class Move:
    amount: float
    unit: str = "feet"
    backward: bool = False

    @property
    def metres(self) -> float:
        return self.amount * METRES_PER[self.unit]

    @property
    def advance(self) -> float:
        return -self.metres if self.backward else self.metres

    def __str__(self) -> str:
        return f"move {'back' if self.backward else 'forward'} {distance(self.amount, self.unit)}"


@dataclass(frozen=True)
class MoveUntilBlocked:
    def __str__(self) -> str:
        return "move forward as far as possible"


@dataclass(frozen=True)
class Turn:
    """`side` may be left out of a half or whole turn, which ends the same either way."""

    degrees: float
    side: Literal["left", "right"] | None = None

    @property
    def radians(self) -> float:
        return math.radians(-self.degrees if self.side == "right" else self.degrees)

    def __str__(self) -> str:
        if self.side is None:
            return f"turn {number(self.degrees)}"
        return f"turn {self.side} {number(self.degrees)} degrees"


@dataclass(frozen=True)
class Face:
    compass_point: str

    @property
    def yaw(self) -> float:
        return COMPASS.index(self.compass_point) * math.pi / 4

    def __str__(self) -> str:
        return f"turn to face {self.compass_point.capitalize()}"


Approach = Literal["move to", "move into", "move through", "move out of", "turn to face"]


@dataclass(frozen=True)
class Visit:
    """A step towards a landmark or a room, named as the site's map names it or described."""

    approach: Approach
    landmark: str

    @classmethod
    def returning_to(cls, pose: Pose) -> "Visit":
        degrees = round(math.degrees(pose.yaw))
        return cls("move to", f"earlier position ({pose.x:.2f}, {pose.y:.2f}, {degrees})")

    @property
    def position(self) -> Pose | None:
        found = re.fullmatch(
            rf"earlier position \({_SIGNED}, {_SIGNED}, {_SIGNED}\)", self.landmark
        )
        return found and Pose(float(found[1]), float(found[2]), math.radians(float(found[3])))

    def __str__(self) -> str:
        return f"{self.approach} {self.landmark}"


@dataclass(frozen=True)
class SendImage:
    def __str__(self) -> str:
        return "send image"


@dataclass(frozen=True)
class Stop:
    def __str__(self) -> str:
        return "stop"


Step = Move | MoveUntilBlocked | Turn | Face | Visit | SendImage | Stop

_NUMBER = r"(\d{0,9}\.?\d{1,9})"
_MOVE = re.compile(rf"move (forward|back) {_NUMBER} ({'|'.join(_UNITS)})")
_TURN = re.compile(rf"turn (?:(left|right) )?{_NUMBER}(?: degrees?)?")
_APPROACHES: Final[tuple[Approach, ...]] = get_args(Approach)
_FIXED_STEPS: Final[list[Step]] = [SendImage(), Stop(), MoveUntilBlocked(), *map(Face, COMPASS)]
_FIXED: Final = {str(step).lower(): step for step in _FIXED_STEPS}


def is_then(line: str) -> bool:
    return line.strip(" .").lower() == THEN.strip(" .")


def parse_step(line: str) -> Step | None:
    """None for a line that is not in the language."""
    written = " ".join(line.split())
    text = written.lower().rstrip(".,")
    if text in _FIXED:
        return _FIXED[text]
    if move := _MOVE.fullmatch(text):
        return Move(float(move[2]), _UNITS[move[3]], backward=move[1] == "back")
    if turn := _TURN.fullmatch(text):
        degrees = float(turn[2])
        if turn[1]:
            return Turn(degrees, "left" if turn[1] == "left" else "right")
        return Turn(degrees) if degrees % 180 == 0 else None
    for approach in _APPROACHES:
        if text.startswith(f"{approach} "):
            return Visit(approach, written[len(approach) + 1 :])
    return None
