"""When a series that is measured regularly should have been measured again."""

from datetime import datetime, timedelta
from functools import lru_cache
from itertools import pairwise

from kernelwatch_app.detection.points import Point
from kernelwatch_app.foundation.columns import moment_at

# A rhythm is this many pauses of a like length, and shorter pauses are just a busy hour.
_MIN_PAUSES, _MIN_PAUSE = 5, timedelta(minutes=30)
# A weekend is part of a nightly rhythm. A longer pause was an outage, and sets no precedent.
_LONGEST_USUAL = 4
_MIN_SILENCE = timedelta(hours=3)


def expected_by(points: list[Point]) -> tuple[datetime, datetime] | None:
    """The last measurement, and the time by which the next is overdue. None without a rhythm."""
    starts = [point.run.place.started_us for point in points]
    if not starts or not points[starts.index(max(starts))].run.live:
        return None
    return _from_starts(tuple(starts))


# The series of a suite share their runs.
@lru_cache(maxsize=16)
def _from_starts(starts_us: tuple[int, ...]) -> tuple[datetime, datetime] | None:
    starts = sorted(starts_us)
    pauses = sorted((later - earlier for earlier, later in pairwise(starts)), reverse=True)
    if len(pauses) < _MIN_PAUSES or timedelta(microseconds=pauses[_MIN_PAUSES - 1]) < _MIN_PAUSE:
        return None
    longest = next(each for each in pauses if each <= _LONGEST_USUAL * pauses[_MIN_PAUSES - 1])
    last = moment_at(starts[-1])
    return last, last + max(timedelta(microseconds=2.5 * longest), _MIN_SILENCE)
