"""A series with its newest points. They are read from the index, so they are never stale."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import select
from sqlmodel import Session, col

from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.series import Latest, Series
from kernelwatch_app.foundation.columns import moment_at, table_of
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import branch_of_key, key_of_branch
from kernelwatch_app.results.history.rates import stored_rates
from kernelwatch_app.results.history.recent import Columns, recent_points
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, SeriesKeyRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

SPARKLINE_POINTS = 30

_SERIES = table_of(SeriesRow)
SERIES_IN_CONTEXT = (
    select(*(column for column in _SERIES.c if column.name not in ("key", "search_text")))
    .add_columns(col(ProjectRow.name).label("project"))
    .add_columns(col(TestbedRow.name).label("testbed"), col(TestbedRow.backend))
    .join_from(_SERIES, ProjectRow)
    .join_from(_SERIES, TestbedRow)
)
_POINT = (
    ResultRow.status,
    ResultRow.value,
    ResultRow.id,
    ResultRow.run_id,
    ResultRow.started_us,
    ResultRow.vs_baseline,
    ResultRow.share,
    ResultRow.share_caveat,
)


def summarize_one(session: Session, series_id: int, branch: str | None = None) -> Series:
    rows = session.connection().execute(SERIES_IN_CONTEXT.where(_SERIES.c.id == series_id)).all()
    if not rows:
        raise NotFoundError("series", series_id)
    return summarize(session, rows, branch)[0]


def summarize(
    session: Session, rows: Sequence[Any], branch: str | None, limit: int = SPARKLINE_POINTS
) -> list[Series]:
    """`rows` are from SERIES_IN_CONTEXT."""
    if not rows:
        return []
    of_rows = among(session, ProjectRow.id, {series.project_id for series in rows})
    projects = {each.id: each for each in session.scalars(select(ProjectRow).where(of_rows))}
    by_branch: dict[str | None, list[int]] = defaultdict(list)
    for series in rows:
        branch_key = key_of_branch(projects[series.project_id], branch) if branch else None
        by_branch[branch_key].append(series.id)
    points: dict[int, Columns] = {}
    for branch_key, ids in by_branch.items():
        points |= recent_points(session, ids, _POINT, limit=limit, branch_key=branch_key)
    baselines = _series_by_key(session, {each.baseline_key for each in rows if each.baseline_key})
    return [
        Series(
            **series._asdict(),
            baseline_id=baselines.get(series.baseline_key),
            branch=branch
            or branch_of_key(projects[series.project_id], series.default_branch_key or MAIN_KEY),
            latest=_latest(series, points[series.id]),
            sparkline=[
                value if status in TRENDED else None
                for status, value in zip(*points[series.id][:2], strict=True)
            ],
        )
        for series in rows
    ]


def _series_by_key(session: Session, keys: set[str]) -> dict[str, int]:
    keyed = select(col(SeriesKeyRow.key), col(SeriesKeyRow.series_id))
    keyed = keyed.where(among(session, SeriesKeyRow.key, keys))
    return dict(session.connection().execute(keyed).all()) if keys else {}


def _latest(series: SeriesRow, points: Columns) -> Latest | None:
    if not points[0]:
        return None
    status, value, result_id, run_id, started_us, vs_baseline, share, caveat = (
        each[-1] for each in points
    )
    works = status in TRENDED
    return Latest(
        result_id=result_id,
        run_id=run_id,
        status=status,
        value=value if works else None,
        started_at=moment_at(started_us),
        vs_baseline=vs_baseline if works else None,
        rates=stored_rates(series, value, share) if works else None,
        share_caveat=caveat if works else None,
    )
