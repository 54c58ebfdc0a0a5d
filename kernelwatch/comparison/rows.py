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
    newest, values = points[-1], values_of(points)
    return RowSide(
        status=newest.result.status,
        value=statistics.median_low(values) / 2 + statistics.median_high(values) / 2
        if newest.result.status in TRENDED
        else None,
        runs=len(points),
        message=newest.result.message,
        fault=newest.result.fault,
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
    result = (head or base)[-1].result
    before, after = _row_side(base), _row_side(head)
    row = ComparisonRow(
        testbed=testbed,
        operation=result.operation,
        kernel=result.kernel,
        params=result.params,
        metric=result.metric or result.unit,
        unit=result.unit,
        direction=result.direction,
        is_baseline=result.builtin and result.baseline == result.kernel,
        base=before,
        head=after,
        verdict=_without_values(before, after),
    )
    if not (before and after) or before.value is None or after.value is None:
        row.note = after.message if after and after.value is None else None
        return row
    change = (after.value - before.value) / (abs(before.value) or abs(after.value) or 1.0)
    row.change = max(-_LARGEST_CHANGE, min(change, _LARGEST_CHANGE))
    margin, row.noise_source = margin_of(base, head, interleaved)
    row.margin = math.expm1(min(margin, math.log(_LARGEST_CHANGE)))
    row.verdict = _with_values(row.change, row.margin, row.direction, threshold)
    if interleaved and row.is_baseline and row.verdict in ("slower", "faster"):
        row.verdict = "inconclusive"
        row.note = "the baseline is the same code on both sides, so the testbed is unsteady"
    elif row.verdict == "inconclusive" and row.direction is None:
        row.note = "it is not known which way is better"
    return row
