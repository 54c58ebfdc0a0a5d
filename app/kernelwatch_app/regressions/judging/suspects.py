"""Choose the points that are worth measuring again. Only times are measured, so higher is worse."""

from dataclasses import dataclass
from statistics import median

from kernelwatch_app.regressions.judging.memory import at_newest_level
from kernelwatch_app.regressions.judging.points import Point, Shift, indices_of
from kernelwatch_app.regressions.verdict import Suspicion
from kernelwatch_app.stats.newest import newest_looks_off

_RECENT_POINTS = 50


@dataclass(frozen=True)
class Suspect:
    point: Point
    base: Point
    """The last good point whose source is at hand."""
    suspicion: Suspicion


def suspect_of(points: list[Point], shift: Shift, least_effect: float) -> Suspect | None:
    """A change that statistics found first, because its runs came in a burst."""
    if shift.after is None:
        return None
    suspicion = Suspicion(shift.before, shift.after, shift.noise, least_effect)
    return _suspect(points, points.index(shift.first), suspicion)


def newest_suspect(points: list[Point], shifts: list[Shift], least_effect: float) -> Suspect | None:
    """The first of the slow points that end the series, if it ends in any."""
    newest = points[-1]
    if not (newest.run.measured and newest.run.live):
        return None
    recent = points[-_RECENT_POINTS:]
    starts = indices_of(recent, {shift.first.result_id for shift in shifts})
    values = at_newest_level([each.value for each in recent], starts)
    if len(values) < 2 or values[-1] < median(values[:-1]) * (1 + least_effect):
        return None
    departure = newest_looks_off(values, least_effect=least_effect)
    if departure is None or departure.effect < 0:
        return None
    middle = (departure.level + newest.value) / 2
    slow = 1
    while slow < len(values) - 1 and values[-slow - 1] > middle:
        slow += 1
    suspicion = Suspicion(departure.level, points[-slow].value, departure.noise, least_effect)
    return _suspect(points, len(points) - slow, suspicion)


def _suspect(points: list[Point], index: int, suspicion: Suspicion) -> Suspect | None:
    point = points[index]
    base = next((each for each in reversed(points[:index]) if each.run.measured), None)
    return Suspect(point, base, suspicion) if base and point.run.measured else None
