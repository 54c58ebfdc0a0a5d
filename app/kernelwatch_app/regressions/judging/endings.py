"""What becomes of a stored change that the statistics do not find again."""

from typing import Any

from kernelwatch_app.regressions.judging.points import Point, Shift
from kernelwatch_app.regressions.judging.recovery import OldLevel
from kernelwatch_app.regressions.judging.windows import Window
from kernelwatch_app.regressions.tables import ChangeRow

Columns = dict[str, Any]


def late_recovery(
    window: Window, change: ChangeRow, index: int, shifts: dict[Shift, int]
) -> Columns:
    """It is too old to be found, but may still come to its end."""
    if not change.worse or change.state != "standing":
        return {}
    working = [point for point in window.points[index:] if not point.failed]
    if change.after is None:
        return _recovered(working[0]) if working else {}
    old = OldLevel(change.before, change.after, change.noise, window.policy.least_effect)
    later = [shift for shift, at in shifts.items() if at > index]
    recovery = old.returning_shift(later) or old.gradual_return(working)
    return _recovered(recovery) if recovery else {}


def fate_of_lost(window: Window, change: ChangeRow, index: int) -> Columns:
    """It should have been found: either it was put right very soon, or it never was."""
    working = [point for point in window.points[index:] if not point.failed]
    in_place = bool(working) and working[0].result_id == change.after_result_id
    if change.worse and change.after is not None and change.state != "withdrawn" and in_place:
        old = OldLevel(change.before, change.after, change.noise, window.policy.least_effect)
        if recovery := old.end_of_burst(working):
            return _recovered(recovery)
    return {"state": "withdrawn"}


def _recovered(point: Point) -> Columns:
    return {"state": "recovered", "recovery_result_id": point.result_id}
