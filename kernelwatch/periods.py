"""A time in the past, as people type it."""

import re
from datetime import UTC, datetime, timedelta

from kernelwatch.errors import InvalidInputError

_AGE = re.compile(r"([0-9]{1,4}(?:\.[0-9]{1,6})?) ?(h|d|w)", re.IGNORECASE)
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}


def moment_of(field: str, text: str, now: datetime) -> datetime:
    """An age, as `7d`, or an ISO date or time. With no zone it is in UTC."""
    if age := _AGE.fullmatch(text.strip()):
        return now - float(age[1]) * _UNITS[age[2].lower()]
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        reason = f"{text!r} is neither an age, as 36h, 7d or 2w, nor a date, as 2026-03-01"
        raise InvalidInputError(field, reason) from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
