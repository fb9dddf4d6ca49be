"""Times as transcripts spell them. Only the gaps between them matter."""

import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from statistics import median

from dateutil import parser

_EARLIEST_SERIAL_DAY = 30_000
_STRAY = 2 * 86_400
_SECONDS = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)")


def clock_for(times: Sequence[str]) -> Callable[[str], float]:
    """How to read one file's times. A dialogue is short, which settles what one time cannot."""
    numbers = [seconds(written) for written in times if _SECONDS.fullmatch(written)]
    if numbers and min(numbers) > _EARLIEST_SERIAL_DAY and max(numbers) - min(numbers) < 0.5:
        return lambda written: seconds(written) * 86_400  # a spreadsheet's dates, saved as numbers
    dates = {date[0] for written in times if (date := _DATE.match(written))}

    def span(day_first: bool) -> float:
        moments = [seconds(date, day_first) for date in dates]
        return max(moments) - min(moments)

    try:
        return partial(seconds, day_first=len(dates) > 1 and span(True) < span(False))
    except ValueError:
        return seconds  # the bad date is reported with its row


def seconds(written: str, day_first: bool = False) -> float:
    """Read seconds, `h:mm:ss`, `mm:ss` or a date and time. Raises ValueError for anything else."""
    if _SECONDS.fullmatch(written):
        return float(written.replace(",", "."))
    if clock := _CLOCK.fullmatch(written):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        try:
            moment = parser.parse(written, default=datetime(2000, 1, 1), dayfirst=day_first)
        except (ValueError, OverflowError):
            raise ValueError(f"{written!r} is not a time in seconds or a date and time") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def without_strays(times: Sequence[float | None]) -> list[float | None]:
    """A time that is days from the rest of its trial is a slip, and counts as unknown."""
    middle = median([time for time in times if time is not None] or [0.0])
    return [time if time is not None and abs(time - middle) < _STRAY else None for time in times]
