"""Times as transcripts spell them. Only the gaps between them matter."""

import re
from datetime import datetime, timezone

from dateutil import parser

_SECONDS = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d{1,2})?")
_CLOCK = re.compile(r"(?:(\d+):)?(\d+):(\d\d(?:[.,]\d+)?)")


def seconds(written: str) -> float:
    """Read seconds, `h:mm:ss`, `mm:ss` or a date and time. Raises ValueError for anything else."""
    if _SECONDS.fullmatch(written):
        return float(written.replace(",", "."))
    if clock := _CLOCK.fullmatch(written):
        return 3600 * int(clock[1] or 0) + 60 * int(clock[2]) + float(clock[3].replace(",", "."))
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        try:
            moment = parser.parse(written, default=datetime(2000, 1, 1))
        except (ValueError, OverflowError):
            raise ValueError(f"{written!r} is not a time in seconds or a date and time") from None
    return moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp()
