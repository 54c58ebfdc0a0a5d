"""The series that a project's own tables made, which show how the next table is to be read."""

from collections import Counter
from operator import itemgetter

from sqlmodel import Session, col, select

from kernelwatch.wire.imports import StoredSeries
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import ResultRow, SeriesRow

OWN_METHODS = ("csv", "triton")
_MAX_SCANNED, _MAX_LISTED = 50_000, 5000


def stored_series(session: Session, project: str) -> list[StoredSeries]:
    """If there are too many, the newest of each kernel and set of params."""
    has_results = select(ResultRow.id).where(ResultRow.series_id == SeriesRow.id).exists()
    newest = (
        select(*(getattr(SeriesRow, name) for name in StoredSeries.model_fields))
        .join(ProjectRow)
        .where(ProjectRow.name == project, col(SeriesRow.method).in_(OWN_METHODS))
        .where(~col(SeriesRow.deleted), has_results)
        .order_by(col(SeriesRow.id).desc())
        .limit(_MAX_SCANNED)
    )
    alike, found = Counter[object](), []
    for row in session.connection().execute(newest):
        kind = (row.method, row.operation, row.kernel, row.metric, frozenset(row.params))
        alike[kind] += 1
        found.append((alike[kind], row))
    found.sort(key=itemgetter(0))
    return [StoredSeries(**row._mapping) for _, row in found[:_MAX_LISTED]]
