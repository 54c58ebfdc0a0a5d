"""A series keeps its first direction, so a file that gives the other one needs an answer."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlmodel import Session, col, or_, select

from kernelwatch.wire.results import Direction
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.imports.tables import ImportedRunRow
from kernelwatch_app.projects import ProjectRow, lock_project
from kernelwatch_app.results import ResultRow, SeriesRow, histories_edited, series_ids_of

Disputes = dict[int, Direction]
"""By a series' id, the direction that a file gives and the series lacks."""

_MAX_LISTED = 10


def disputed_series(
    session: Session, said: Collection[tuple[str, str, Direction]], runs: Iterable[Run]
) -> Disputes:
    """`said` holds the runs' projects, units and directions, and spares most files a pass."""
    projects, units = defaultdict(set), defaultdict(set)
    for project, unit, direction in said:
        projects[direction].add(project)
        units[direction].add(unit)
    opposed = {
        direction: set(
            session.exec(
                select(SeriesRow.id)
                .join(ProjectRow)
                .where(among(session, ProjectRow.name, projects[direction]))
                .where(among(session, SeriesRow.unit, units[direction]))
                .where(or_(SeriesRow.direction != direction, col(SeriesRow.direction).is_(None)))
            )
        )
        for direction in units
    }
    return {
        series_id: result.direction
        for run in (runs if any(opposed.values()) else ())
        for result, series_id in zip(run.results, series_ids_of(session, run), strict=True)
        if series_id and result.direction and series_id in opposed[result.direction]
    }


def held_by_others(session: Session, disputes: Disputes, import_id: int | None) -> Disputes:
    """Those whose series have results from outside this import."""
    own = select(ImportedRunRow.run_id).where(ImportedRunRow.import_id == import_id)
    others = select(ResultRow.id).where(
        ResultRow.series_id == SeriesRow.id, col(ResultRow.run_id).not_in(own)
    )
    held = select(SeriesRow.id).where(among(session, SeriesRow.id, disputes), others.exists())
    return {series_id: disputes[series_id] for series_id in session.exec(held)}


def turn_series(session: Session, disputes: Disputes, import_id: int) -> Disputes:
    """A series that holds nothing but this import takes its direction. Returns the others."""
    disputed = select(SeriesRow).where(among(session, SeriesRow.id, disputes))
    found = session.exec(disputed).all()
    for project_id in sorted({series.project_id for series in found}):
        lock_project(session, project_id)
    left = held_by_others(session, disputes, import_id)
    turned = [series for series in found if series.id not in left]
    for series in turned:
        series.direction = disputes[series.id]
    session.flush()
    histories_edited(session, [series.id for series in turned])
    return left


def direction_warnings(session: Session, disputes: Disputes, *, is_stored: bool) -> list[str]:
    """Before a file is stored, a series with no direction may yet take the file's."""
    found = select(SeriesRow).where(among(session, SeriesRow.id, disputes))
    if not is_stored:
        found = found.where(col(SeriesRow.direction).is_not(None))
    alike = defaultdict(list)
    for series in session.exec(found.order_by(col(SeriesRow.id))):
        alike[disputes[series.id], series.direction].append(series.id)
    return [
        f"this file says that {said} is better, but series {_listed(ids)} will still be judged "
        f"{f'as if {kept} were' if kept else 'with no direction'}, like the earlier results. "
        "If the file is right, choose Edit this series on the series' page, or send "
        f'{{"direction": "{said}"}} to PATCH /series/{ids[0]}'
        for (said, kept), ids in alike.items()
    ]


def _listed(ids: list[int]) -> str:
    more = len(ids) - _MAX_LISTED
    return ", ".join(map(str, ids[:_MAX_LISTED])) + f" and {more:,} more" * (more > 0)
