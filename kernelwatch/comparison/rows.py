"""The verdict on one kernel and case."""

import math
import statistics

from kernelwatch.comparison.margins import margin_of
from kernelwatch.comparison.sides import Point, values_of
from kernelwatch.wire.comparisons import DEFAULT_THRESHOLD, ComparisonRow, RowSide, Verdict
from kernelwatch.wire.results import TRENDED, Direction

# `same` is a claim too: it needs noise so low that a change of this many thresholds would show.
_THRESHOLDS_THAT_MUST_SHOW = 3
_LARGEST_CHANGE = 1e12


def _row_side(points: list[Point]) -> RowSide | None:
    if not points:
        return None
    newest = points[-1]
    value = newest.value if newest.status in TRENDED else None
    if value is not None and len(points) > 1:
        values = values_of(points)
        value = statistics.median_low(values) / 2 + statistics.median_high(values) / 2
    return RowSide(
        status=newest.status,
        value=value,
        runs=len(points),
        message=newest.message,
        fault=newest.fault,
        result_id=newest.result_id,
        series_id=newest.series_id,
    )


def _fails(side: RowSide | None) -> bool:
    return side is not None and side.status in ("incorrect", "error")


def _without_values(base: RowSide | None, head: RowSide | None) -> Verdict:
    if _fails(head):
        return "failing" if _fails(base) else "broken"
    if head and head.status in TRENDED:
        return "fixed" if _fails(base) else "new"
    skipped_all_along = head and (base is None or base.status == "skipped")
    return "same" if skipped_all_along else "missing"


def _with_values(
    change: float, margin: float, direction: Direction | None, threshold: float
) -> Verdict:
    if abs(change) < threshold or change == 0:
        widest = _THRESHOLDS_THAT_MUST_SHOW * max(threshold, DEFAULT_THRESHOLD)
        return "same" if margin <= widest else "inconclusive"
    distance = abs(math.log1p(change)) if change > -1 else math.inf
    if direction is None or distance <= math.log1p(margin):
        return "inconclusive"
    return "slower" if (change > 0) == (direction == "lower") else "faster"


def judge_row(
    testbed: str | None, base: list[Point], head: list[Point], threshold: float, interleaved: bool
) -> ComparisonRow:
    newest = (head or base)[-1]
    subject, before, after = newest.subject, _row_side(base), _row_side(head)
    is_baseline = subject.builtin and newest.baseline == subject.kernel
    change = margin = noise_source = note = None
    if not (before and after) or before.value is None or after.value is None:
        verdict = _without_values(before, after)
        note = after.message if after and after.value is None else None
    else:
        change = (after.value - before.value) / (abs(before.value) or abs(after.value) or 1.0)
        change = max(-_LARGEST_CHANGE, min(change, _LARGEST_CHANGE))
        margin, noise_source = margin_of(base, head, interleaved)
        margin = math.expm1(min(margin, math.log(_LARGEST_CHANGE)))
        verdict = _with_values(change, margin, newest.direction, threshold)
        if interleaved and is_baseline and verdict in ("slower", "faster"):
            verdict = "inconclusive"
            note = "the baseline is the same code on both sides, so the testbed is unsteady"
        elif verdict == "inconclusive" and newest.direction is None:
            note = "it is not known which way is better"
    return ComparisonRow(
        testbed=testbed,
        operation=subject.operation,
        kernel=subject.kernel,
        params=newest.params,
        metric=subject.metric,
        unit=subject.unit,
        direction=newest.direction,
        is_baseline=is_baseline,
        base=before,
        head=after,
        verdict=verdict,
        change=change,
        margin=margin,
        noise_source=noise_source,
        note=note,
    )
