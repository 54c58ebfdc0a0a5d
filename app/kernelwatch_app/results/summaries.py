"""A series with its newest points. They are read from the index, so they are never stale."""

from collections.abc import Sequence

from sqlmodel import Session, select

from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.series import Latest, Series
from kernelwatch_app.foundation.columns import moment_at
from kernelwatch_app.foundation.problems import NotFoundError
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects.tables import ProjectRow
from kernelwatch_app.results.lines import branch_of_line, line_of_branch
from kernelwatch_app.results.measures import stored_rates
from kernelwatch_app.results.recent import Columns, recent_points
from kernelwatch_app.results.tables import MAIN_LINE, ResultRow, SeriesKeyRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

SPARKLINE_POINTS = 30
_COPIED = Series.model_fields.keys() & SeriesRow.model_fields.keys()

SERIES_IN_CONTEXT = (
    select(SeriesRow, ProjectRow, TestbedRow)
    .join_from(SeriesRow, ProjectRow)
    .join_from(SeriesRow, TestbedRow)
)
_POINT = (
    ResultRow.status,
    ResultRow.value,
    ResultRow.id,
    ResultRow.run_id,
    ResultRow.started_us,
    ResultRow.vs_baseline,
    ResultRow.share,
)


def shown_line(series: SeriesRow, project: ProjectRow, branch: str | None) -> str:
    return line_of_branch(project, branch) if branch else series.default_line or MAIN_LINE


def summarize_one(session: Session, series_id: int, branch: str | None = None) -> Series:
    rows = session.exec(SERIES_IN_CONTEXT.where(SeriesRow.id == series_id)).all()
    if not rows:
        raise NotFoundError("series", series_id)
    return summarize(session, rows, branch)[0]


def summarize(
    session: Session, rows: Sequence[tuple[SeriesRow, ProjectRow, TestbedRow]], branch: str | None
) -> list[Series]:
    by_line: dict[str | None, list[int]] = {}
    for series, project, _ in rows:
        by_line.setdefault(line_of_branch(project, branch) if branch else None, []).append(
            series.id
        )
    points: dict[int, Columns] = {}
    for line, ids in by_line.items():
        points |= recent_points(session, ids, _POINT, limit=SPARKLINE_POINTS, line=line)
    baseline_keys = {series.baseline_key for series, _, _ in rows if series.baseline_key}
    keyed = select(SeriesKeyRow.key, SeriesKeyRow.series_id)
    baselines = dict(
        session.exec(keyed.where(among(session, SeriesKeyRow.key, baseline_keys))).all()
    )
    return [
        Series(
            **{name: getattr(series, name) for name in _COPIED},
            project=project.name,
            testbed=testbed.name,
            backend=testbed.backend,
            baseline_id=baselines.get(series.baseline_key or ""),
            branch=branch or branch_of_line(project, series.default_line or MAIN_LINE),
            latest=_latest(series, points[series.id]),
            sparkline=[
                value if status in TRENDED else None
                for status, value in zip(*points[series.id][:2], strict=True)
            ],
        )
        for series, project, testbed in rows
    ]


def _latest(series: SeriesRow, points: Columns) -> Latest | None:
    if not points[0]:
        return None
    status, value, result_id, run_id, started_us, vs_baseline, share = (each[-1] for each in points)
    works = status in TRENDED
    return Latest(
        result_id=result_id,
        run_id=run_id,
        status=status,
        value=value if works else None,
        started_at=moment_at(started_us),
        vs_baseline=vs_baseline if works else None,
        rates=stored_rates(series, value, share) if works else None,
    )
