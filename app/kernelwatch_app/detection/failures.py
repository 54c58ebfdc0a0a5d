"""Find where a kernel that worked turned incorrect, or stopped compiling or running."""

from dataclasses import dataclass, replace

from kernelwatch_app.detection.onsets import Cause, Onset, only_environment_changed, onset_between
from kernelwatch_app.detection.points import Point

# A source that fails, works and fails again within this many points has a race, or the like.
_RELAPSE_POINTS = 10


@dataclass(frozen=True)
class Failure:
    onset: Onset | None
    """None if no working point comes before it."""
    before: float
    end: Point | None
    """The point from which the kernel works again."""
    live: bool


def find_failures(points: list[Point]) -> list[Failure]:
    failures: list[Failure] = []
    for index, point in enumerate(points):
        if not point.failed:
            continue
        if index and points[index - 1].failed:
            failures[-1] = replace(failures[-1], live=failures[-1].live or point.run.live)
        elif failures and _is_relapse(points, index):
            end = _end_of_relapses(points, index)
            failures[-1] = replace(failures[-1], end=end, live=point.run.live)
        else:
            failures.append(_failure_at(points, index))
    return failures


def _is_relapse(points: list[Point], index: int) -> bool:
    source, earlier = points[index].source, points[max(index - _RELAPSE_POINTS, 0) : index]
    return source is not None and any(each.failed and each.source == source for each in earlier)


def _end_of_relapses(points: list[Point], index: int) -> Point | None:
    """One good run of this source has proved nothing before. It takes many, or other source."""
    working = 0
    for point in points[index:]:
        working = 0 if point.failed else working + 1
        if working == _RELAPSE_POINTS or (working and point.source != points[index].source):
            return point
    return None


def _failure_at(points: list[Point], index: int) -> Failure:
    end, live = (
        next((each for each in points[index:] if not each.failed), None),
        points[index].run.live,
    )
    if not index:
        return Failure(None, 0.0, end, live)
    onset = onset_between(points[index - 1], points[index], _cause(points, index))
    return Failure(onset, points[index - 1].value, end, live)


def _cause(points: list[Point], index: int) -> Cause:
    previous, first = points[index - 1], points[index]
    if first.run.measured and first.source != previous.source:
        return "code" if first.run.environment == previous.run.environment else "unknown"
    return "environment" if only_environment_changed(points, index) else "unknown"
