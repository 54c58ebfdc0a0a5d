"""Where a change began, how sure that is, and whether the environment changed with it."""

from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Literal

from kernelwatch_app.detection.points import Point, index_at
from kernelwatch_app.detection.spans import Span

Cause = Literal["code", "environment", "unknown"]
"""A regression takes the first of these that any of its changes has."""

_NEAR_POINTS = 5
# Twice the log of odds of 20 to 1. No point counts for more than an outlier does.
_DOUBT = 6
_OUTLIER_SIGMAS = 3
_SHARP_SIGMAS = 8
_HABIT_POINTS = 10


@dataclass(frozen=True)
class Onset:
    before_result_id: int
    after_result_id: int
    span: Span
    """Noise may hide the exact point, so this may be wider than those two results."""
    cause: Cause = "unknown"
    confirmed: bool = False
    gradual: bool = False
    """It crept in between the two results."""

    def reaching(self, later: "Onset") -> "Onset":
        """A creep from this one's start to the end of `later`."""
        span = later.span._replace(start=self.span.start, start_sha=self.span.start_sha)
        return replace(later, before_result_id=self.before_result_id, span=span)


def onset_between(previous: Point, first: Point, cause: Cause = "unknown") -> Onset:
    return Onset(previous.result_id, first.result_id, _span(previous, first, cause), cause)


def step_onset(
    points: list[Point], index: int, sides: range, before: float, after: float, noise: float
) -> Onset:
    """`sides` has the indices of the two levels. Doubt about the step's place ends with them."""
    earlier = points[max(sides.start + 1, index - _NEAR_POINTS) : index][::-1]
    later = points[index : min(index + _NEAR_POINTS, sides.stop - 1)]
    sigma = _sigma(before, after, noise)
    # A modest step is easily misplaced by a point. With no commits to tell apart, changes a run or
    # two apart are one event to whoever is paged.
    slack = int(points[index].run.sha is None or abs(after - before) < _SHARP_SIGMAS * sigma)
    # Beside a large step, a point that is a little off its own level is still not of the other.
    wide = max(sigma, abs(after - before) / _SHARP_SIGMAS)
    back = max(_reach(earlier, before, after, wide), min(slack, len(earlier)))
    ahead = max(_reach(later, after, before, wide), min(slack, len(later)))
    cause: Cause = "environment" if only_environment_changed(points, index) else "unknown"
    # Points partway between the levels may be two slow commits in a row. The range takes them in.
    low, high = sorted((before, after))
    margin = _SHARP_SIGMAS * sigma
    sooner, further = (
        len(list(takewhile(lambda each: low + margin < each.value < high - margin, side)))
        for side in (earlier, later)
    )
    onset = onset_between(points[index - 1 - sooner], points[index + further], cause)
    back, ahead = max(back, sooner), max(ahead, further)
    return replace(onset, span=_span(points[index - 1 - back], points[index + ahead], cause))


def creep_onset(points: list[Point], end: int, before: float, after: float) -> Onset:
    """From the last point that was still near `before`, to the one before `end`."""
    near = abs(after - before) / 4
    start = next((at for at in range(end - 2, 0, -1) if abs(points[at].value - before) < near), 0)
    return replace(onset_between(points[start], points[end - 1]), gradual=True)


def narrowed_step(
    points: list[Point], onset: Onset, before: float, after: float, noise: float
) -> Onset:
    """A step's onset, given the runs that have since come into its span or left it."""
    first, last = index_at(points, onset.span.start), index_at(points, onset.span.end)
    first += first < len(points) and points[first].run.id == onset.span.start.run_id
    inside = range(max(first, 1), min(last + 1, len(points)))
    if onset.gradual or not inside or points[0].run.place > onset.span.start:
        return onset
    # The levels may rest on one point each, so a point far from both still counts for the nearer.
    low, high = sorted((before, after))
    values = [min(max(each.value, low), high) for each in points[inside.start : inside.stop]]

    def misfit(index: int) -> tuple[float, bool]:
        old = sum(abs(each - before) for each in values[: index - inside.start])
        new = sum(abs(each - after) for each in values[index - inside.start :])
        moves = points[index].result_id != onset.after_result_id
        return round((old + new) / (high - low or 1), 6), moves

    index = min(inside, key=misfit)
    previous, start = points[index - 1], points[index]
    if (previous.result_id, start.result_id) == (onset.before_result_id, onset.after_result_id):
        return onset
    if onset.confirmed:
        return replace(onset_between(previous, start, onset.cause), confirmed=True)
    return step_onset(points, index, range(inside.start - 1, inside.stop), before, after, noise)


def only_environment_changed(points: list[Point], index: int) -> bool:
    """What differs on many runs, as a hosted runner's name does, explains nothing."""
    if points[index].source_hash != points[index - 1].source_hash:
        return False
    *earlier, new = (point.run.environment for point in points[: index + 1][-_HABIT_POINTS:])
    moves = list(pairwise(earlier))
    return any(
        sum(one.get(name) != other.get(name) for one, other in moves) < 2
        for name in new.keys() | earlier[-1].keys()
        if new.get(name) != earlier[-1].get(name)
    )


def _span(start: Point, end: Point, cause: Cause) -> Span:
    old, new = start.run, end.run
    return Span(new.testbed_id, old.place, new.place, old.sha, new.sha, cause == "environment")


def _sigma(before: float, after: float, noise: float) -> float:
    """In the series' unit. A series with no noise still has a nearer level and a further one."""
    return max(noise * (abs(before) + abs(after)) / 2, abs(after - before) / 100) or 1.0


def _misfit(point: Point, level: float, sigma: float) -> float:
    return min(abs(point.value - level) / sigma, _OUTLIER_SIGMAS) ** 2


def _reach(outward: list[Point], own: float, other: float, sigma: float) -> int:
    """How many points next to a step could as well belong to its other side."""
    reach, evidence = 0, 0.0
    for count, point in enumerate(outward, 1):
        evidence += _misfit(point, other, sigma) - _misfit(point, own, sigma)
        if evidence < _DOUBT:
            reach = count
    return reach
