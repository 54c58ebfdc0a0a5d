"""Read, in bulk, the recent points of series that changed, and all else that judging needs."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from sqlmodel import Session, col, select

from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.columns import microseconds, now, table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions.judging.points import Point, RunFacts
from kernelwatch_app.regressions.rules import Policy, policy_for
from kernelwatch_app.regressions.spans import Place
from kernelwatch_app.regressions.tables import ChangeRow, ConfirmationRow, RuleRow
from kernelwatch_app.results import DetectionQueueRow, ResultRow, RunRow, SeriesRow, recent_points
from kernelwatch_app.testbeds import TestbedRow

_FRESH_FOR = timedelta(days=1)
_COLUMNS = [
    ResultRow.id,
    ResultRow.run_id,
    ResultRow.value,
    ResultRow.status,
    ResultRow.source_hash,
]
_RUNS = table_of(RunRow).select()
_COUNTED = [ResultRow.status != "skipped", ~col(ResultRow.dirty)]


@dataclass(frozen=True)
class Window:
    series: SeriesRow
    points: list[Point]
    """The main line, oldest first, less what is dirty, excluded or skipped."""
    cut: bool
    """The history goes further back."""
    changes: list[ChangeRow]
    confirmations: dict[int, ConfirmationRow]
    """By result."""
    policy: Policy


def read_windows(session: Session, series_ids: Collection[int], length: int) -> list[Window]:
    named = session.exec(
        select(SeriesRow, ProjectRow.name, TestbedRow.name)
        .join(ProjectRow, col(ProjectRow.id) == SeriesRow.project_id)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .where(among(session, SeriesRow.id, series_ids), ~col(SeriesRow.deleted))
    ).all()
    recent = recent_points(session, series_ids, _COLUMNS, limit=length, where=_COUNTED)
    runs = _facts_of(session, set().union(*(columns[1] for columns in recent.values())))
    changes: dict[int | None, list[ChangeRow]] = defaultdict(list)
    for change in session.exec(
        select(ChangeRow).where(among(session, ChangeRow.series_id, series_ids))
    ):
        changes[change.series_id].append(change)
    confirmations: dict[int | None, dict[int, ConfirmationRow]] = defaultdict(dict)
    for each in session.exec(
        select(ConfirmationRow).where(among(session, ConfirmationRow.series_id, series_ids))
    ):
        confirmations[each.series_id][each.result_id] = each
    rules, moment = session.exec(select(RuleRow).order_by(col(RuleRow.id))).all(), now()
    return [
        Window(
            series=series,
            points=[
                Point(result_id, runs[run_id], value or 0.0, status not in TRENDED, source_hash)
                for result_id, run_id, value, status, source_hash in zip(
                    *recent[series.id], strict=True
                )
            ],
            cut=len(recent[series.id][0]) >= length,
            changes=changes[series.id],
            confirmations=confirmations[series.id],
            policy=policy_for(rules, series, project, testbed, moment),
        )
        for series, project, testbed in named
    ]


def _facts_of(session: Session, run_ids: set[int]) -> dict[int, RunFacts]:
    # Read after the points, so that it takes in runs that came while this round was under way.
    arrived = set(session.exec(select(DetectionQueueRow.run_id)))
    runs = session.connection().execute(_RUNS.where(among(session, RunRow.id, run_ids))).all()
    return {
        run.id: RunFacts(
            place=Place(run.position, microseconds(run.started_at), run.id),
            sha=run.sha,
            environment_hash=run.environment_hash,
            live=not run.backfill and run.received_at - run.started_at < _FRESH_FOR,
            arrived=run.id in arrived,
            measured=run.job_id is not None,
        )
        for run in runs
    }
