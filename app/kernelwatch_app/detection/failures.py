"""Find where a kernel that worked turned incorrect, or stopped compiling or running."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from kernelwatch_app.detection.onsets import Cause, Onset, only_environment_changed, onset_between
from kernelwatch_app.detection.points import Point

# A source that fails, works and fails again within this many points has a race, or the like.
# So has a kernel that fails for a third time within twice as many, whatever its source.
_RELAPSE_POINTS = 10


@dataclass(frozen=True)
class Failure:
    onset: Onset | None
    """None if no working point comes before it."""
    before: float
    end: Point | None
    """The point from which the kernel works again."""
    live: bool
    turned_incorrect: Onset | None = None
    """Where a kernel that gave no answer began to give a wrong one."""


def find_failures(points: list[Point]) -> list[Failure]:
    failures: list[Failure] = []
    starts: list[int] = []
    for index, point in enumerate(points):
        if not point.failed:
            continue
        last = failures[-1] if failures else None
        is_flaky = len(starts) > 1 and index - starts[-2] <= 2 * _RELAPSE_POINTS
        if last and (last.end is None or last.end.run.place > point.run.place):
            failures[-1] = replace(last, live=last.live or point.run.live)
        elif last and _is_relapse(points, index):
            end = _end_of(points, index, partial(_is_mended, point, flaky=is_flaky))
            failures[-1] = replace(last, end=end, live=point.run.live)
        else:
            failures.append(_failure_at(points, index, flaky=is_flaky))
            starts.append(index)
        if point.incorrect and not (points[starts[-1]].incorrect or failures[-1].turned_incorrect):
            turn = onset_between(points[index - 1], point, _cause(points, index))
            failures[-1] = replace(failures[-1], turned_incorrect=turn)
    return failures


def _is_relapse(points: list[Point], index: int) -> bool:
    source, earlier = points[index].source, points[max(index - _RELAPSE_POINTS, 0) : index]
    return source is not None and any(each.failed and each.source == source for each in earlier)


def _is_mended(failed: Point, point: Point, *, flaky: bool) -> bool:
    """A good run has proved nothing before. Other source may, unless that has failed too."""
    return not flaky and point.source != failed.source


def _end_of(points: list[Point], index: int, proves: Callable[[Point], bool]) -> Point | None:
    """The first good run that proves the kernel works, or the last of many in a row."""
    working = 0
    for point in points[index:]:
        working = 0 if point.failed else working + 1
        if working == _RELAPSE_POINTS or (working and proves(point)):
            return point
    return None


def _failure_at(points: list[Point], index: int, *, flaky: bool) -> Failure:
    first, earlier = points[index], points[max(index - _RELAPSE_POINTS, 0) : index]
    # In a pool, a good run on another card says nothing of this one.
    is_regular = any(each.run.card == first.run.card for each in earlier)
    card = first.run.card
    end = _end_of(
        points, index, lambda each: not flaky and (not is_regular or each.run.card == card)
    )
    if not index:
        return Failure(None, 0.0, end, first.run.live)
    onset = onset_between(points[index - 1], first, _cause(points, index))
    return Failure(onset, points[index - 1].value, end, first.run.live)


def _cause(points: list[Point], index: int) -> Cause:
    previous, first = points[index - 1], points[index]
    if first.run.measured and first.source != previous.source:
        return "code" if first.run.environment == previous.run.environment else "unknown"
    return "environment" if only_environment_changed(points, index) else "unknown"
