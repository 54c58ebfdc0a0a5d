"""Judge one series: which changes are new, which have moved or ended, and what to measure again."""

from dataclasses import dataclass, field

from kernelwatch_app.alerts import ANY_SIZE
from kernelwatch_app.regressions.judging import pairing
from kernelwatch_app.regressions.judging.endings import Columns, fate_of_lost, late_recovery
from kernelwatch_app.regressions.judging.failures import find_failures
from kernelwatch_app.regressions.judging.news import is_news, newsworthy
from kernelwatch_app.regressions.judging.points import Point, Shift
from kernelwatch_app.regressions.judging.recovery import OldLevel
from kernelwatch_app.regressions.judging.shifts import Pin, find_shifts
from kernelwatch_app.regressions.judging.suspects import Suspect, newest_suspect, suspect_of
from kernelwatch_app.regressions.judging.windows import Window
from kernelwatch_app.regressions.spans import Span
from kernelwatch_app.regressions.tables import ChangeRow, ConfirmationRow
from kernelwatch_app.results import SeriesRow
from kernelwatch_app.stats.noise import relative_effect

CONTEXT_POINTS = 50
"""The start of a cut window is only context: changes there were settled with more to go on."""
# A series that keeps crying wolf is left to statistics, unless it moves much further.
_MAX_DISMISSALS, _DISMISSAL_POINTS = 3, 10
# From a level near zero, a relative effect has no bound.
_LARGEST_EFFECT = 1e12


@dataclass
class Judgement:
    series: SeriesRow
    new: list[Columns] = field(default_factory=list)
    edits: list[tuple[ChangeRow, Columns]] = field(default_factory=list)
    suspect: Suspect | None = None


def judge(window: Window) -> Judgement:
    judgement, points = Judgement(window.series), window.points
    # Only for a while: later, such points teach the statistics what this series' outliers are.
    dismissed = {each.result_id for each in _dismissed(window)}
    trend = [each for each in points if not each.failed and each.result_id not in dismissed]
    shifts, recent = _shifts(window, trend), newsworthy(window)
    news = {
        shift
        for shift, index in shifts.items()
        if shift.worse and shift.recovery is None and is_news(window, recent, index)
    }
    located = pairing.locate(window.changes, points)
    pairs = pairing.pair(window.changes, located, shifts)
    paired = {change.id for change in pairs.values()}
    settled = min(CONTEXT_POINTS, len(points) // 3) if window.cut else -1

    for change in window.changes:
        if located[change.id] <= settled:
            _edit(judgement, change, late_recovery(window, change, located[change.id], shifts))
        elif change.id not in paired:
            _edit(judgement, change, fate_of_lost(window, change, located[change.id]))
    for shift, change in pairs.items():
        if located[change.id] > settled:
            # A slowdown that comes back is news however long ago it first came.
            relapsed = bool(recent) and change.state == "recovered" and shift.recovery is None
            renewed = change.state == "withdrawn" or (shift.pinned and not change.confirmed)
            due = change.alert_due or relapsed or (renewed and shift in news)
            _edit(judgement, change, _columns(window, shift, alert_due=due))

    new = [shift for shift, index in shifts.items() if shift not in pairs and index > settled]
    held = [shift for shift in new if _awaits_proof(window, shift)]
    if not any(each.outcome == "waiting" for each in window.confirmations.values()):
        unproven = [shift for shift in held if shift in news]
        judgement.suspect = _suspect(window, trend, list(shifts), unproven) if recent else None
        held = unproven if judgement.suspect else []
    judgement.new = [
        _columns(window, shift, alert_due=shift in news) for shift in new if shift not in held
    ]
    return judgement


def _shifts(window: Window, trend: list[Point]) -> dict[Shift, int]:
    """With each one's index among all the points."""
    least_effect, direction = window.policy.least_effect, window.series.direction
    pins = [pin for each in window.confirmations.values() if (pin := _pin_of(each))]
    known = {
        result_id
        for change in window.changes
        if change.kind == "level" and change.state != "withdrawn"
        for result_id in (change.after_result_id, change.recovery_result_id)
        if result_id
    }
    higher_is_worse = None if direction is None else direction == "lower"
    found = find_shifts(
        trend, pins, known, higher_is_worse=higher_is_worse, least_effect=least_effect
    )
    found += find_failures(window.points)
    indices = {each.result_id: index for index, each in enumerate(window.points)} if found else {}
    return {shift: indices[shift.first.result_id] for shift in found}


def _pin_of(row: ConfirmationRow) -> Pin | None:
    if not (row.outcome in ("code", "environment") and row.base_s and row.head_s):
        return None
    before = row.base_s if row.outcome == "code" else row.level
    old = OldLevel(before, row.head_s, row.noise, row.least_effect)
    return Pin(row.result_id, row.base_result_id, row.outcome, old)


def _outcome(window: Window, point: Point) -> str | None:
    confirmation = window.confirmations.get(point.result_id)
    return confirmation.outcome if confirmation else None


def _dismissed(window: Window) -> list[Point]:
    return [
        each for each in window.points[-_DISMISSAL_POINTS:] if _outcome(window, each) == "noise"
    ]


def _awaits_proof(window: Window, shift: Shift) -> bool:
    standing = shift.kind == "level" and shift.worse and shift.recovery is None
    return standing and not shift.pinned and _outcome(window, shift.first) in (None, "waiting")


def _suspect(
    window: Window, trend: list[Point], shifts: list[Shift], unproven: list[Shift]
) -> Suspect | None:
    timed = window.series.unit == "s" and window.series.direction == "lower"
    if not (timed and trend):
        return None
    least_effect = window.policy.least_effect
    if unproven:
        suspect = suspect_of(trend, unproven[0], least_effect)
    else:
        levels = [shift for shift in shifts if shift.kind == "level"]
        suspect = newest_suspect(trend, levels, least_effect)
    if suspect is None or _outcome(window, suspect.point):
        return None
    dismissed = [each.value for each in _dismissed(window)]
    level, value = suspect.suspicion.level, suspect.suspicion.value
    if len(dismissed) >= _MAX_DISMISSALS and value - level < 2 * (max(dismissed) - level):
        return None
    return suspect


def _columns(window: Window, shift: Shift, *, alert_due: bool) -> Columns:
    start, end, local = shift.earliest, shift.latest, shift.cause == "environment"
    span = Span(window.series.testbed_id, start.place, end.place, start.sha, end.sha, local)
    size = ANY_SIZE
    if shift.after is not None:
        size = min(_LARGEST_EFFECT, abs(relative_effect(shift.before, shift.after)))
    return {
        "before_result_id": shift.previous.result_id,
        "after_result_id": shift.first.result_id,
        "kind": shift.kind,
        "state": "standing" if shift.recovery is None else "recovered",
        "worse": shift.worse,
        "cause": shift.cause,
        "confirmed": shift.pinned,
        "before": shift.before,
        "after": shift.after,
        "noise": shift.noise,
        "size": size,
        "recovery_result_id": shift.recovery.result_id if shift.recovery else None,
        "span": span.to_json(),
        "end_position": end.place.position,
        "alert_due": alert_due,
    }


def _edit(judgement: Judgement, change: ChangeRow, columns: Columns) -> None:
    if any(getattr(change, name) != value for name, value in columns.items()):
        judgement.edits.append((change, columns))
