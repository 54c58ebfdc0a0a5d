"""Read the recent points of many series at once."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

from sqlmodel import Session, col

from kernelwatch.wire.results import TRENDED
from kernelwatch_app.detection.points import Point, RunFacts
from kernelwatch_app.detection.spans import Place
from kernelwatch_app.foundation.columns import microseconds, table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results import FRESH_FOR, ResultRow, RunRow, read_environments, recent_points

CONTEXT_POINTS = 40
"""The points that must come before a step, for the noise around it to be known."""
_MAX_RESULTS = 20_000
_RESULTS_AT_ONCE = 120_000
_GROWTH = 8
_COLUMNS = [
    ResultRow.id,
    ResultRow.run_id,
    ResultRow.value,
    ResultRow.status,
    ResultRow.source_hash,
]
_COUNTED = [ResultRow.status != "skipped", ~col(ResultRow.dirty)]


@dataclass(frozen=True)
class Window:
    points: list[Point]
    """The main branch, oldest first, less what is dirty, excluded or skipped."""
    cut: bool
    """The history goes further back."""


def read_windows(session: Session, judged: Mapping[int, int], length: int) -> dict[int, Window]:
    """`judged` has, by series, the id of the newest run that has been judged.

    A window starts as `length` results. It grows while new runs, failures or repetitions fill it.
    """
    recent = recent_points(session, judged, _COLUMNS, limit=length, where=_COUNTED)
    runs = _facts_of(session, set().union(*(columns[1] for columns in recent.values())))
    windows = {}
    for series_id, columns in recent.items():
        results = [
            Point(
                id_, runs[run], value or 0.0, status not in TRENDED, status == "incorrect", source
            )
            for id_, run, value, status, source in zip(*columns, strict=True)
        ]
        windows[series_id] = Window(_one_for_each_run(results), cut=len(results) >= length)
    short = [each for each in windows if _lacks_context(windows[each], judged[each])]
    longer = min(length * _GROWTH, _MAX_RESULTS)
    at_once = max(_RESULTS_AT_ONCE // longer, 1)
    for start in range(0, len(short), at_once) if longer > length else ():
        some = {each: judged[each] for each in short[start : start + at_once]}
        windows |= read_windows(session, some, longer)
    return windows


def _lacks_context(window: Window, judged_run_id: int) -> bool:
    if not window.cut:
        return False
    judged = [point for point in window.points if point.run.id <= judged_run_id]
    if not window.points[-1].failed:
        judged = [point for point in judged if not point.failed]
    return len(judged) < CONTEXT_POINTS


def _one_for_each_run(results: list[Point]) -> list[Point]:
    """Whatever disturbs a run disturbs all its repetitions, so they are one piece of evidence."""
    if len({each.run.id for each in results}) == len(results):
        return results
    points = []
    for _, of_run in groupby(results, lambda each: each.run.id):
        ordered = sorted(of_run, key=attrgetter("value"))
        points.append(next((each for each in ordered if each.failed), ordered[len(ordered) // 2]))
    return points


def _facts_of(session: Session, run_ids: set[int]) -> dict[int, RunFacts]:
    chosen = table_of(RunRow).select().where(among(session, RunRow.id, run_ids))
    runs = session.connection().execute(chosen).all()
    environments = read_environments(session, {run.environment_hash for run in runs})
    return {
        run.id: RunFacts(
            id=run.id,
            place=Place(run.position, microseconds(run.started_at), run.id),
            testbed_id=run.testbed_id,
            sha=run.sha,
            environment=environments[run.environment_hash],
            card=str(environments[run.environment_hash].get("device_uuid") or "") or None,
            live=not run.backfill and run.received_at - run.started_at < FRESH_FOR,
            measured=run.job_id is not None,
        )
        for run in runs
    }
