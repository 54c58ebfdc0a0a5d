"""Reads the two sides from the database: narrow rows, and more only where a verdict needs it."""

import math
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
from sqlalchemy import select
from sqlmodel import Session, col

from kernelwatch.comparison.gate import compare
from kernelwatch.comparison.sides import Point, Side, Subject
from kernelwatch.wire.comparisons import Comparison, Gate
from kernelwatch.wire.params import params_key
from kernelwatch.wire.results import VariantName
from kernelwatch_app.compare.abridging import abridge
from kernelwatch_app.compare.noise import margins_around
from kernelwatch_app.compare.references import Reference
from kernelwatch_app.compare.stand_ins import find_stand_ins
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results import (
    ResultRow,
    RunRow,
    SeriesRow,
    read_environments,
    read_evidence,
    read_samples,
)
from kernelwatch_app.testbeds import TestbedRow

_RESULTS, _SERIES = table_of(ResultRow), table_of(SeriesRow)
_POINTS = select(
    *_RESULTS.c["id", "series_id", "run_id", "status", "value", "position", "excluded"]
).order_by(_RESULTS.c.started_us, _RESULTS.c.id)
_SUBJECTS = select(
    *_SERIES.c["id", "params", "direction", "baseline"], *_SERIES.c[Subject._fields[:-1]]
).where(~_SERIES.c.deleted)
_RUNS = select(
    col(RunRow.id), col(TestbedRow.name), col(RunRow.sha), col(RunRow.environment_hash)
).join(TestbedRow)
_OF_ONE_PLACE = ("run", "job", "testbed")


def compare_stored(
    session: Session, base: Reference, head: Reference, gate: Gate, *, abridged: bool = False
) -> Comparison:
    """One job or run on both sides means its two variants, which were timed in turns.

    An `abridged` comparison counts every row, and lists those that a page or a comment shows.
    """
    interleaved = base.kind in ("job", "run") and base.label == head.label
    stands_for: dict[int, int] = {}
    if abridged and base.runs and head.runs and not interleaved:
        base, head, stands_for = abridge(session, base, head, gate)
    old = _rows_of(session, base, "base" if interleaved else "head")
    new = _rows_of(session, head, "head")
    across = base.kind in _OF_ONE_PLACE and head.kind in _OF_ONE_PLACE
    # Runs of two testbeds share no series, and the head's own past is no base for it.
    apart = across and {run.testbed_id for run in base.runs}.isdisjoint(
        run.testbed_id for run in head.runs
    )
    earlier = [] if interleaved or apart else _stand_ins(session, base, old, new)
    context = _Context(session, [*earlier, *old, *new])
    stand_ins = context.points_of(earlier, {row.run_id for row in earlier})
    before = Side(base.label, stand_ins + context.points_of(old))
    after = Side(head.label, context.points_of(new, head.lagging_run_ids))
    for point in after.points:
        point.stands_for = stands_for.get(point.series_id or 0, 1)
    _add_evidence(session, before.points + after.points, interleaved)
    if interleaved:
        before.label, after.label = "its base", f"the head of {head.label}"
    comparison = compare(before, after, gate, interleaved=interleaved, across_testbeds=across)
    if interleaved and not before.points:
        comparison.warnings.append(
            f"{head.label} is on both sides, and has no base as `submit --against` gives one"
        )
    return comparison


def _rows_of(session: Session, reference: Reference, variant: VariantName) -> Sequence[Any]:
    chosen = _POINTS.where(reference.condition, _RESULTS.c.variant == variant)
    return session.connection().execute(chosen).all()


def _stand_ins(
    session: Session, base: Reference, old: Sequence[Any], new: Sequence[Any]
) -> Sequence[Any]:
    ids = find_stand_ins(session, base.runs, old, new)
    chosen = _POINTS.where(among(session, _RESULTS.c.id, ids))
    return session.connection().execute(chosen).all() if ids else []


class _Context:
    """The runs and series of both sides' rows, each read once."""

    def __init__(self, session: Session, rows: list[Any]) -> None:
        connection, series_ids = session.connection(), {row[1] for row in rows}
        of_rows = _RUNS.where(among(session, RunRow.id, {row[2] for row in rows}))
        runs = connection.execute(of_rows).all()
        environments = read_environments(session, {run.environment_hash for run in runs})
        self._testbeds = {run.id: run.name for run in runs}
        self._environments = {run.id: environments[run.environment_hash] for run in runs}
        self._labels = {
            run.id: f"commit {run.sha[:10]}" if run.sha else f"run {run.id}" for run in runs
        }
        series = connection.execute(_SUBJECTS.where(among(session, _SERIES.c.id, series_ids)))
        self._series = {
            series_id: (Subject._make((*names, params_key(params))), params, direction, baseline)
            for series_id, params, direction, baseline, *names in series.all()
        }
        places = np.array([(row[1], row[5]) for row in rows], np.int64).reshape(-1, 2)
        margins = margins_around(session, *places.T).tolist()
        self._margins = {
            row[0]: None if math.isnan(margin) else margin
            for row, margin in zip(rows, margins, strict=True)
        }

    def points_of(self, rows: Sequence[Any], earlier_run_ids: Collection[int] = ()) -> list[Point]:
        """Those of the earlier runs only stand in for their side."""
        return [
            Point(
                self._testbeds[run_id],
                *self._series[series_id],
                status=status,
                value=value,
                result_id=result_id,
                series_id=series_id,
                history_margin=self._margins[result_id],
                environment=self._environments[run_id],
                excluded=excluded,
                taken_from=self._labels[run_id] if run_id in earlier_run_ids else None,
            )
            for result_id, series_id, run_id, status, value, _, excluded in rows
            if series_id in self._series
        ]


def _add_evidence(session: Session, points: list[Point], interleaved: bool) -> None:
    """Samples tell the noise where no history does. Only a result that is not `ok` has words."""
    by_id = {point.result_id or 0: point for point in points}
    unknown = [each for each, point in by_id.items() if interleaved or point.history_margin is None]
    worded = [each for each, point in by_id.items() if point.status != "ok"]
    samples, evidence = read_samples(session, unknown), read_evidence(session, {*unknown, *worded})
    for point in points if samples or evidence else ():
        found = evidence.get(point.result_id or 0, {})
        point.message, point.fault = found.get("message"), found.get("fault")
        point.timer_floor_s = found.get("timing", {}).get("floor_s")
        point.samples = samples.get(point.result_id or 0, ())
