"""The series that a project's own tables made, which show how the next table is to be read."""

from collections import Counter
from operator import itemgetter

from sqlmodel import Session, col, select

from kernelwatch.formats import known
from kernelwatch.wire.imports import StoredSeries
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow

OWN_METHODS = ("csv", "triton")
_TOOL_METHODS = [each.method for each in known.JSON] + [each.method for each in known.TOOL_TEXT]
_MAX_SCANNED, _MAX_LISTED = 50_000, 5000


def stored_series(session: Session, project: str) -> list[StoredSeries]:
    """If there are too many, the newest of each kernel and set of params."""
    of_series = select(ResultRow.run_id).where(ResultRow.series_id == SeriesRow.id)
    any_run = of_series.correlate(SeriesRow).limit(1).scalar_subquery()
    is_own = col(SeriesRow.method).in_(OWN_METHODS)
    # A table may name its own methods. Only an imported run has a fingerprint.
    fingerprint = select(RunRow.fingerprint).where(RunRow.id == any_run).scalar_subquery()
    is_named = col(SeriesRow.method).not_in(_TOOL_METHODS) & fingerprint.is_not(None)
    newest = (
        select(*(getattr(SeriesRow, name) for name in StoredSeries.model_fields))
        .join(ProjectRow)
        .where(ProjectRow.name == project, ~col(SeriesRow.deleted))
        .where((is_own & of_series.exists()) | is_named)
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
