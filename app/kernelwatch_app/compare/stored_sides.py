"""Reads the two sides from the database, with each series' recent history."""

from sqlmodel import Session, col, select

from kernelwatch.comparison.gate import compare
from kernelwatch.comparison.sides import Point, Side
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.results import TRENDED, VariantName
from kernelwatch_app.compare.references import Reference
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.reading import results_where
from kernelwatch_app.results.recent import recent_points
from kernelwatch_app.results.tables import ResultRow, RunRow

_POINTS_OF_HISTORY = 50


def _side(session: Session, reference: Reference, variant: VariantName) -> Side:
    kept = col(ResultRow.excluded).is_(None)
    results = results_where(session, *reference.conditions, kept, ResultRow.variant == variant)
    of_results = among(session, RunRow.id, {result.run_id for result in results})
    runs = {run.id: run for run in session.exec(select(RunRow).where(of_results))}
    results.sort(key=lambda result: runs[result.run_id].started_at)
    points = [
        Point(result.testbed, runs[result.run_id].method, result, result.id, result.series_id)
        for result in results
    ]
    return Side(reference.label, points)


def _add_histories(session: Session, points: list[Point]) -> None:
    trended = [col(ResultRow.status).in_(TRENDED), ~col(ResultRow.dirty)]
    series_ids = {point.series_id for point in points if point.series_id is not None}
    recent = recent_points(
        session, series_ids, [ResultRow.value], limit=_POINTS_OF_HISTORY, line=None, where=trended
    )
    histories = {series_id: values for series_id, (values,) in recent.items()}
    for point in points:
        point.history = histories.get(point.series_id or -1, [])


def compare_stored(session: Session, base: Reference, head: Reference, gate: Gate) -> Comparison:
    """One job or run on both sides means its two variants, which were timed in turns."""
    interleaved = base.kind in ("job", "run") and base.label == head.label
    before = _side(session, base, "base" if interleaved else "head")
    after = _side(session, head, "head")
    if interleaved:
        before.label, after.label = "its base", f"the head of {head.label}"
    _add_histories(session, before.points + after.points)
    by_place = {"run", "job", "testbed"}
    across = base.kind in by_place and head.kind in by_place
    comparison = compare(before, after, gate, interleaved=interleaved, across_testbeds=across)
    if interleaved and not before.points:
        comparison.warnings.append(
            f"{head.label} is on both sides, and has no base as `submit --against` gives one"
        )
    return comparison
