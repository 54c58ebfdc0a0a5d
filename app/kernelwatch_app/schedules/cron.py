"""When a cron line next fires."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cronsim import CronSim, CronSimError

from kernelwatch.errors import InvalidInputError

_NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
}


def next_firing(line: str, timezone: str, after: datetime) -> datetime:
    try:
        zone = ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInputError("timezone", "must be a name such as Europe/Berlin") from None
    line = _NICKNAMES.get(line.lower(), line)
    if len(line.split()) != 5:
        raise InvalidInputError("cron", "must have five fields, as `0 3 * * *` for 03:00 daily")
    try:
        return next(CronSim(line, after.astimezone(zone))).astimezone(UTC)
    except CronSimError as error:
        raise InvalidInputError("cron", str(error).lower()) from None
    except StopIteration:
        raise InvalidInputError("cron", "never fires") from None
