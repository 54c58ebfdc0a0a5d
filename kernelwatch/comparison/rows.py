"""The verdict on one kernel and case."""

import math
import statistics

from kernelwatch.comparison.margins import margin_of
from kernelwatch.comparison.sides import Point, values_of
from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD, ComparisonRow, RowSide, Verdict
from kernelwatch.wire.results import Direction

# `same` is a claim too: it needs noise so low that a change of this many thresholds would show.
_THRESHOLDS_THAT_MUST_SHOW = 3
_LARGEST_CHANGE = 1e12
_NO_CLAIM_OF_HEALTH = ("broken", "failing", "slower", "new")


def _row_side(points: list[Point], shown: Point | None) -> RowSide | None:
    if shown is None:
        return None
    values = values_of(points) if shown.works else []
    return RowSide(
        status=shown.status,
        value=_median(values) if values else None,
        runs=len(points),
        message=shown.message,
        fault=shown.fault,
        result_id=shown.result_id,
        series_id=shown.series_id,
        taken_from=shown.taken_from,
    )


def _median(values: list[float]) -> float:
    if len(values) == 1:
        return values[0]
    return statistics.median_low(values) / 2 + statistics.median_high(values) / 2


def _counted(points: list[Point]) -> list[Point]:
    """A skipped run says nothing beside one that was not."""
    kept = [point for point in points if point.excluded is None]
    return [point for point in kept if point.status != "skipped"] or kept


def _failing_share(points: list[Point]) -> float:
    return sum(point.fails for point in points) / len(points) if points else 0.0


def _incorrect_share(points: list[Point]) -> float:
    return sum(point.status == "incorrect" for point in points) / len(points) if points else 0.0


def _exclusion_in(base: list[Point], head: list[Point]) -> str | None:
    """Says so if all that one side measured is excluded. A failure of the head needs no base."""
    if any(point.fails for point in _counted(head)):
        return None
    for name, points in (("head", head), ("base", base)):
        reasons = [point.excluded for point in points if point.excluded is not None]
        if head and reasons and all(point.status == "skipped" for point in _counted(points)):
            return f"the {name}'s result is excluded: {reasons[-1]}"
    return None


def _without_values(base: list[Point], head: list[Point]) -> Verdict:
    if _failing_share(head):
        # A wrong answer is worse than none, so an error of the base does not excuse it.
        worse = any(share(head) > share(base) for share in (_failing_share, _incorrect_share))
        return "broken" if worse else "failing"
    if values_of(head):
        return "fixed" if _failing_share(base) else "new"
    skipped_all_along = head and all(point.status == "skipped" for point in base)
    return "same" if skipped_all_along else "missing"


def verdict_of(
    change: float, margin: float, direction: Direction | None, threshold: float
) -> Verdict:
    if abs(change) < threshold or change == 0:
        widest = _THRESHOLDS_THAT_MUST_SHOW * max(threshold, DEFAULT_THRESHOLD)
        return "same" if margin <= widest else "inconclusive"
    distance = abs(math.log1p(change)) if change > -1 else math.inf
    if direction is None or distance <= math.log1p(margin):
        return "inconclusive"
    return "slower" if (change > 0) == (direction == "lower") else "faster"


def _judge_values(
    row: ComparisonRow, base: list[Point], head: list[Point], threshold: float, interleaved: bool
) -> None:
    """Every point has a value."""
    before, after = _median(values_of(base)), _median(values_of(head))
    margin, row.noise_source = margin_of(base, head, interleaved)
    row.margin = math.expm1(min(margin, math.log(_LARGEST_CHANGE)))
    if before or not after:
        change = (after - before) / (abs(before) or 1.0)
        row.change = max(-_LARGEST_CHANGE, min(change, _LARGEST_CHANGE))
        row.verdict = verdict_of(row.change, row.margin, row.direction, threshold)
    else:
        # No share of 0 describes it. It passes any threshold, and is the whole of the new value.
        row.verdict = verdict_of(math.copysign(1, after), row.margin, row.direction, 0)
    if interleaved and row.is_baseline and row.verdict in ("slower", "faster"):
        row.verdict = "inconclusive"
        row.note = "the baseline is the same code on both sides, so the testbed is unsteady"
    elif row.verdict == "inconclusive" and row.direction is None:
        row.note = "it is not known which way is better"


def _failure_note(head: list[Point], shown: Point) -> str | None:
    if (failures := sum(point.fails for point in head)) in (0, len(head)):
        return shown.message
    counted = f"{failures} of the head's {len(head)} runs failed"
    return f"{counted}: {shown.message}" if shown.message else counted


def judge_row(
    testbed: str | None, base: list[Point], head: list[Point], threshold: float, interleaved: bool
) -> ComparisonRow:
    newest, exclusion = (head or base)[-1], _exclusion_in(base, head)
    subject, base, head = newest.subject, _counted(base), _counted(head)
    # One failure is enough against the head, and any value of the base is there to be met.
    working = [point for point in base if point.works]
    old = (working or base)[-1] if base else None
    new = max(reversed(head), key=lambda p: (p.status == "incorrect", p.fails), default=None)
    row = ComparisonRow(
        testbed=testbed,
        operation=subject.operation,
        kernel=subject.kernel,
        params=newest.params,
        metric=subject.metric,
        unit=subject.unit,
        direction=newest.direction,
        is_baseline=subject.builtin and newest.baseline == subject.kernel,
        base=_row_side(base, old),
        head=_row_side(head, new),
        verdict="inconclusive",
        note=exclusion,
        stands_for=newest.stands_for,
    )
    if exclusion:
        return row
    if working and new and new.works:
        _judge_values(row, working, head, threshold, interleaved)
        if base[-1].fails and row.verdict != "slower":
            row.verdict = "fixed"
    else:
        row.verdict = _without_values(base, head)
        row.note = _failure_note(head, new) if new and not new.works else None
    # An earlier commit can count against the head, but cannot vouch for it.
    if new and new.taken_from and values_of(head) and row.verdict not in _NO_CLAIM_OF_HEALTH:
        row.verdict = "missing"
    origins = [
        f"the {name} is taken from {point.taken_from}"
        for name, point in (("base", old), ("head", new))
        if point and point.taken_from
    ]
    row.note = "; ".join(filter(None, (*origins, row.note))) or None
    return row
