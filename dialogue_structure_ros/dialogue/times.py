"""Times as transcripts spell them. Only the gaps between them matter."""

import re
from collections.abc import Iterable
from datetime import datetime, timezone

from dateutil import parser

_SECONDS = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_DATE = re.compile(r"\d\d?[/.-]\d\d?[/.-]\d{2,4}")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)")


def day_comes_first(times: Iterable[str]) -> bool:
    """Whether 01/02 is 1 February. A dialogue is short, so the reading with less span is right."""
    dates = {date[0] for written in times if (date := _DATE.match(written))}

    def span(day_first: bool) -> float:
        moments = [seconds(date, day_first) for date in dates]
        return max(moments) - min(moments)

    try:
        return len(dates) > 1 and span(True) < span(False)
    except ValueError:
        return False  # the bad date is reported with its row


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
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
