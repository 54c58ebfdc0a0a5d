"""Pair what the points show now with the changes that are stored, so that each keeps its id."""

from bisect import bisect_left

from kernelwatch_app.regressions.judging.points import Point, Shift
from kernelwatch_app.regressions.spans import Span
from kernelwatch_app.regressions.tables import ChangeRow

# How far, in points, a change may wander and still be itself. One that is over must come back
# where it was, or it would swallow the alert of a new slowdown nearby.
_WANDER = 20
_WANDER_WHEN_OVER = 2


def locate(changes: list[ChangeRow], points: list[Point]) -> dict[int, int]:
    """Each change's index among the points: where its point is, or would be if not left out."""
    indices = {point.result_id: index for index, point in enumerate(points)} if changes else {}
    return {
        change.id: indices.get(change.after_result_id)
        or bisect_left(points, Span.from_json(change.span).end, key=lambda point: point.run.place)
        for change in changes
    }


def pair(
    changes: list[ChangeRow], located: dict[int, int], shifts: dict[Shift, int]
) -> dict[Shift, ChangeRow]:
    """The nearest of the same kind first. `shifts` has each one's index."""
    distances = [
        (abs(located[change.id] - index), not shift.pinned, change.id, shift, change)
        for change in changes
        if located[change.id] > 0
        for shift, index in shifts.items()
        if _alike(change, shift) and abs(located[change.id] - index) <= _wander(change, shift)
    ]
    pairs: dict[Shift, ChangeRow] = {}
    taken = set()
    for *_, shift, change in sorted(distances, key=lambda entry: entry[:3]):
        if shift not in pairs and change.id not in taken:
            pairs[shift] = change
            taken.add(change.id)
    return pairs


def _alike(change: ChangeRow, shift: Shift) -> bool:
    if change.after is None or shift.after is None:
        return change.kind == shift.kind
    return (change.after > change.before) == (shift.after > shift.before)


def _wander(change: ChangeRow, shift: Shift) -> int:
    over = change.state == "withdrawn" or (change.state == "recovered" and not shift.recovery)
    return _WANDER_WHEN_OVER if over else _WANDER
