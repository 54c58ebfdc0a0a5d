"""Find where a kernel that worked turned incorrect, or stopped compiling or running."""

from dataclasses import replace

from kernelwatch_app.regressions.judging.points import Point, Shift, only_environment_changed
from kernelwatch_app.regressions.replies import Cause

# A source that fails, works and fails again within this many points has a race, or the like.
_RELAPSE_POINTS = 10


def find_failures(points: list[Point]) -> list[Shift]:
    failures: list[Shift] = []
    for index in range(1, len(points)):
        if not points[index].failed or points[index - 1].failed:
            continue
        if failures and _is_relapse(points, index):
            failures[-1] = replace(failures[-1], recovery=_end_of_relapses(points, index))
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


def _failure_at(points: list[Point], index: int) -> Shift:
    previous, first = points[index - 1], points[index]
    return Shift(
        kind="failure",
        previous=previous,
        first=first,
        earliest=previous.run,
        latest=first.run,
        before=previous.value,
        after=None,
        noise=0.0,
        worse=True,
        cause=_cause(points, index),
        recovery=next((point for point in points[index:] if not point.failed), None),
    )


def _cause(points: list[Point], index: int) -> Cause:
    previous, first = points[index - 1], points[index]
    if first.run.measured and first.source != previous.source:
        return "code" if first.run.environment_hash == previous.run.environment_hash else "unknown"
    return "environment" if only_environment_changed(points, index) else "unknown"
