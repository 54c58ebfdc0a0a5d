"""Find a series' level changes, from statistics and from what measuring again has proved."""

from dataclasses import dataclass, replace

from kernelwatch_app.regressions.judging.memory import level_starts
from kernelwatch_app.regressions.judging.points import (
    Point,
    Shift,
    indices_of,
    only_environment_changed,
)
from kernelwatch_app.regressions.judging.recovery import OldLevel
from kernelwatch_app.regressions.replies import Cause
from kernelwatch_app.stats.levels import Step, levels

_NEAR_POINTS = 5
# Twice the log of odds of 20 to 1. No point counts for more than an outlier does.
_DOUBT = 6
_OUTLIER_SIGMAS = 3
_SHARP_SIGMAS = 8


@dataclass(frozen=True)
class Pin:
    """A slowdown that was confirmed. Statistics cannot dismiss it as a spike."""

    result_id: int
    base_result_id: int
    cause: Cause
    old: OldLevel


def find_shifts(
    points: list[Point],
    pins: list[Pin],
    known: set[int],
    *,
    higher_is_worse: bool | None,
    least_effect: float,
) -> list[Shift]:
    """`points` holds no failures, and `known` the results at which a level was seen to start.

    A series with no direction has no change for the worse.
    """
    values = [point.value for point in points]
    pinned = _locate(points, pins)
    returns = {
        index: pin.old.returning_index(points, index, by_code=pin.cause == "code")
        for index, pin in pinned.items()
    }
    fixed = {*pinned, *(index for index in returns.values() if index is not None)}
    starts = level_starts(values, indices_of(points, known), least_effect)
    shifts: list[Shift] = []
    for step in reversed(_steps(values, starts, fixed, least_effect)):
        shift = _shift_of(points, step, worse=(step.after > step.before) == higher_is_worse)
        old = OldLevel(step.before, step.after, step.noise, least_effect)
        if pin := pinned.get(step.index):
            old, back = pin.old, returns[step.index]
            shift = replace(
                shift,
                earliest=shift.previous.run,
                latest=shift.first.run,
                before=old.before,
                after=old.after,
                worse=True,
                cause=pin.cause,
                pinned=True,
                recovery=None if back is None else points[back],
            )
        if shift.worse and shift.recovery is None:
            shift = replace(shift, recovery=old.returning_shift(shifts))
        shifts.insert(0, shift)
    return shifts


def _locate(points: list[Point], pins: list[Pin]) -> dict[int, Pin]:
    """Each pin's index. Slow points that have since arrived in its range move it earlier."""
    indices = {point.result_id: index for index, point in enumerate(points)} if pins else {}
    located = {}
    for pin in pins:
        index = indices.get(pin.result_id, 0)
        base = indices.get(pin.base_result_id, index)
        middle = (pin.old.before + pin.old.after) / 2
        while (
            index - 1 > base
            and points[index - 1].result_id > pin.result_id
            and points[index - 1].value > middle
        ):
            index -= 1
        if index:
            located[index] = pin
    return located


def _steps(
    values: list[float], starts: set[int], fixed: set[int], least_effect: float
) -> list[Step]:
    """Statistics' steps and the fixed ones, less those that only restate a fixed one."""
    edges = starts | fixed
    while True:
        steps = levels(values, sorted(edges)) if edges else []
        doubtful = [step for step in steps if fixed and step.index not in fixed]
        for step in sorted(doubtful, key=lambda step: abs(step.effect)):
            near = any(abs(step.index - index) <= _NEAR_POINTS for index in fixed)
            if abs(step.effect) < max(least_effect, 4 * step.noise if near else 0):
                edges.remove(step.index)
                break
        else:
            return steps


def _shift_of(points: list[Point], step: Step, *, worse: bool) -> Shift:
    previous, first = points[step.index - 1], points[step.index]
    earlier = points[max(1, step.index - _NEAR_POINTS) : step.index][::-1]
    later = points[step.index : min(step.index + _NEAR_POINTS, len(points) - 1)]
    sigma = step.noise * (abs(step.before) + abs(step.after)) / 2 or 1.0
    # A modest step is easily misplaced by a point. With no commits to tell apart, changes a run or
    # two apart are one event to whoever is paged.
    slack = int(first.run.sha is None or abs(step.after - step.before) < _SHARP_SIGMAS * sigma)
    back = max(_reach(earlier, step.before, step.after, sigma), min(slack, len(earlier)))
    ahead = max(_reach(later, step.after, step.before, sigma), min(slack, len(later)))
    return Shift(
        kind="level",
        previous=previous,
        first=first,
        earliest=points[step.index - 1 - back].run,
        latest=points[step.index + ahead].run,
        before=step.before,
        after=step.after,
        noise=step.noise,
        worse=worse,
        cause="environment" if only_environment_changed(points, step.index) else "unknown",
    )


def _reach(outward: list[Point], own: float, other: float, sigma: float) -> int:
    """How many points next to a step could as well belong to its other side."""

    def misfit(point: Point, level: float) -> float:
        return min(abs(point.value - level) / sigma, _OUTLIER_SIGMAS) ** 2

    reach, evidence = 0, 0.0
    for count, point in enumerate(outward, 1):
        evidence += misfit(point, other) - misfit(point, own)
        if evidence < _DOUBT:
            reach = count
    return reach
