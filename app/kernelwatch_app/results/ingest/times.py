"""Refuses times that cannot be right."""

from datetime import datetime, timedelta

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.columns import now

FRESH_FOR = timedelta(days=1)
"""A run that arrives later than this after its start is history, and not news."""
_YEARS = range(1900, 3000)
_MAX_CLOCK_SKEW = timedelta(days=1)


def require_plausible_times(run: Run, *, measured: bool) -> None:
    """The start of a run that a worker `measured` is from the server's own clock."""
    require_plausible_time("started_at", run.started_at)
    require_plausible_time("commit.time", run.commit.time if run.commit else None)
    # Such a run would pass for the newest until that day came.
    if not measured and run.started_at and run.started_at > now() + _MAX_CLOCK_SKEW:
        raise InvalidInputError("started_at", "is over a day ahead of the server's clock")


def require_plausible_time(field: str, moment: datetime | None) -> None:
    if moment is not None and moment.year not in _YEARS:
        raise InvalidInputError(field, f"is in the year {moment.year}, which cannot be right")
