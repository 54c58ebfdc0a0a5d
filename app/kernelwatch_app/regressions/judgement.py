"""Judge one series: which changes are new, which have moved or ended, and what to measure again."""

from dataclasses import dataclass, field, replace

from kernelwatch_app.alerts.outbox import ANY_SIZE
from kernelwatch_app.regressions import identity
from kernelwatch_app.regressions.endings import Columns, fate_of_lost, late_recovery
from kernelwatch_app.regressions.failures import find_failures
from kernelwatch_app.regressions.points import Point, Shift
from kernelwatch_app.regressions.recovery import OldLevel
from kernelwatch_app.regressions.shifts import Pin, find_shifts
from kernelwatch_app.regressions.spans import Span
from kernelwatch_app.regressions.suspicion import Candidate, candidate_for, newest_candidate
from kernelwatch_app.regressions.tables import ChangeRow
from kernelwatch_app.regressions.windows import Window
from kernelwatch_app.results.tables import SeriesRow
from kernelwatch_app.stats.noise import relative_effect

CONTEXT_POINTS = 50
"""The start of a cut window is only context: changes there were settled with more to go on."""
# A change that surfaces further back than this, as when a rule is edited, is not news.
_RECENT_POINTS = 40
# A series that keeps crying wolf is left to statistics, unless it moves much further.
_MOST_DISMISSALS, _DISMISSAL_POINTS = 3, 10
# From a level near zero, a relative effect has no bound.
_LARGEST_EFFECT = 1e12


@dataclass
class Judgement:
    series: SeriesRow
    new: list[Columns] = field(default_factory=list)
    edits: list[tuple[ChangeRow, Columns]] = field(default_factory=list)
    candidate: Candidate | None = None


def judge(window: Window) -> Judgement:
    judgement, points = Judgement(window.series), window.points
    # Only for a while: later, such points teach the statistics what this series' outliers are.
    dismissed = {each.result_id for each in _dismissed(window)}
    trend = [each for each in points if not each.failed and each.result_id not in dismissed]
    shifts = _shifts(window, trend)
    located = identity.locate(window.changes, points)
    pairs = identity.pair(window.changes, located, shifts)
    paired = {change.id for change in pairs.values()}
    settled = min(CONTEXT_POINTS, len(points) // 3) if window.cut else -1

    for change in window.changes:
        if located[change.id] <= settled:
            _edit(judgement, change, late_recovery(window, change, located[change.id], shifts))
        elif change.id not in paired:
            _edit(judgement, change, fate_of_lost(window, change, located[change.id]))
    for shift, change in pairs.items():
        if located[change.id] > settled:
            columns = _columns(window, shift)
            revived = change.state != "standing" or (shift.pinned and not change.confirmed)
            columns["alert_due"] = change.alert_due or (columns["alert_due"] and revived)
            _edit(judgement, change, columns)

    new = [shift for shift, index in shifts.items() if shift not in pairs and index > settled]
    unproven = [shift for shift in new if _awaits_proof(window, shift)]
    waiting = any(each.outcome == "waiting" for each in window.confirmations.values())
    if not waiting:
        judgement.candidate = _candidate(window, trend, list(shifts), unproven)
    held = unproven if waiting or judgement.candidate else []
    judgement.new = [_columns(window, shift) for shift in new if shift not in held]
    return judgement


def _shifts(window: Window, trend: list[Point]) -> dict[Shift, int]:
    """With each one's index among all the points."""
    least_effect, direction = window.policy.least_effect, window.series.direction
    pins = [
        Pin(
            each.result_id,
            each.base_result_id,
            each.outcome,
            OldLevel(
                each.base_s if each.outcome == "code" else each.level,
                each.head_s,
                each.noise,
                each.least_effect,
            ),
        )
        for each in window.confirmations.values()
        if (each.outcome == "code" or each.outcome == "environment") and each.base_s and each.head_s
    ]
    higher_is_worse = None if direction is None else direction == "lower"
    found = find_shifts(trend, pins, higher_is_worse=higher_is_worse, least_effect=least_effect)
    found += find_failures(window.points) if direction else []
    indices = {each.result_id: index for index, each in enumerate(window.points)} if found else {}
    recent = len(window.points) - window.arrivals - _RECENT_POINTS
    may_alert = window.arrivals > 0 and not window.policy.muted
    placed = ((shift, indices[shift.first.result_id]) for shift in found)
    return {
        shift if may_alert and index >= recent else replace(shift, news=False): index
        for shift, index in placed
    }


def _outcome(window: Window, point: Point) -> str | None:
    confirmation = window.confirmations.get(point.result_id)
    return confirmation.outcome if confirmation else None


def _dismissed(window: Window) -> list[Point]:
    return [
        each for each in window.points[-_DISMISSAL_POINTS:] if _outcome(window, each) == "noise"
    ]


def _awaits_proof(window: Window, shift: Shift) -> bool:
    standing = shift.kind == "level" and shift.worse and shift.recovery is None
    undecided = _outcome(window, shift.first) in (None, "waiting")
    return standing and undecided and shift.news and not shift.pinned


def _candidate(
    window: Window, trend: list[Point], shifts: list[Shift], unproven: list[Shift]
) -> Candidate | None:
    timed = window.series.unit == "s" and window.series.direction == "lower"
    if not (timed and trend and window.arrivals) or window.policy.muted:
        return None
    least_effect = window.policy.least_effect
    if unproven:
        candidate = candidate_for(trend, unproven[0], least_effect)
    else:
        levels = [shift for shift in shifts if shift.kind == "level"]
        candidate = newest_candidate(trend, levels, least_effect)
    if candidate is None or _outcome(window, candidate.point):
        return None
    dismissed = [each.value for each in _dismissed(window)]
    level, value = candidate.suspicion.level, candidate.suspicion.value
    if len(dismissed) >= _MOST_DISMISSALS and value - level < 2 * (max(dismissed) - level):
        return None
    return candidate


def _columns(window: Window, shift: Shift) -> Columns:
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
        "gravity": size,
        "recovery_result_id": shift.recovery.result_id if shift.recovery else None,
        "span": span.to_json(),
        "end_position": end.place.position,
        "alert_due": shift.news and shift.recovery is None,
    }


def _edit(judgement: Judgement, change: ChangeRow, columns: Columns) -> None:
    if any(getattr(change, name) != value for name, value in columns.items()):
        judgement.edits.append((change, columns))
