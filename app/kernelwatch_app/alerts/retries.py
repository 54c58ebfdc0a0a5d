"""How an attempt to deliver ended, and when to make the next."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

GIVE_UP_AFTER = timedelta(days=2)
_FIRST_WAIT_S = 2
_LONGEST_WAIT_S = 1800


@dataclass(frozen=True)
class Failure:
    reason: str
    """Shown in the delivery log, so it holds no part of the channel's URL."""
    lasting: bool = False
    """Trying again cannot help."""
    retry_after: str | None = None
    """The receiver's Retry-After header."""


def back_off(attempts: int) -> timedelta:
    """The wait after that many failed attempts."""
    return timedelta(seconds=min(_FIRST_WAIT_S * 2 ** min(attempts - 1, 20), _LONGEST_WAIT_S))


def asked_wait(retry_after: str | None, now: datetime) -> timedelta:
    """What a Retry-After header asks for, in seconds or as a date; nothing if it is neither."""
    text = (retry_after or "").strip()
    try:
        if text.isdecimal():
            seconds = float(text)
        else:
            moment = parsedate_to_datetime(text)
            seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return timedelta(0)
    return timedelta(seconds=min(max(seconds, 0), GIVE_UP_AFTER.total_seconds() / 2))
