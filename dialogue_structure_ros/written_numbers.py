"""Parameters that hold several numbers. Each function raises ValueError for what does not fit."""

import math
import re


def _numbers(text: str) -> list[float]:
    numbers = [float(word) for word in re.split(r"[\s,;\[\]()'\"]+", text) if word]
    if not all(map(math.isfinite, numbers)):
        raise ValueError(text)
    return numbers


def corners(text: str) -> list[tuple[float, float]]:
    """A footprint as Nav2 writes it. It has to surround the point that the robot turns about."""
    numbers = _numbers(text)
    points = list(zip(numbers[::2], numbers[1::2], strict=True))
    bearings = sorted(math.atan2(left, ahead) for ahead, left in points)
    gaps = (
        b - a
        for a, b in zip(
            bearings, [*bearings[1:], *(b + math.tau for b in bearings[:1])], strict=True
        )
    )
    if max(gaps, default=0) >= math.pi - 1e-6 or max(map(abs, numbers), default=0) > 5:
        raise ValueError(text)
    return points


def mount(text: str) -> tuple[float, float, float, bool] | None:
    """Metres ahead and to the left, radians of yaw, and whether it is upside down."""
    if not text.strip():
        return None
    rest, flips = re.subn(r"upside[ _-]?down", "", text, flags=re.IGNORECASE)
    ahead, left, yaw = _numbers(rest)
    if abs(yaw) > math.tau + 0.01 or math.hypot(ahead, left) > 5:  # degrees, or centimetres
        raise ValueError(text)
    return ahead, left, yaw, bool(flips)
