"""The newest points of many series at once, at a cost that does not grow with their histories."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Select, select, true
from sqlmodel import Session

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.database import is_postgres
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.tables import MAIN_LINE, ResultRow, RunRow, SeriesRow

_RESULTS, _RUNS, _SERIES = table_of(ResultRow), table_of(RunRow), table_of(SeriesRow)

HISTORY_ORDER = (_RESULTS.c.position, _RESULTS.c.started_us, _RESULTS.c.id)


def recent_points(
    session: Session,
    series_ids: Collection[int],
    columns: Sequence[Any],
    *,
    limit: int,
    line: str | None = MAIN_LINE,
    where: Sequence[Any] = (),
) -> dict[int, list[Any]]:
    """Up to `limit` rows for each series, oldest first. Line None is each series' default line.

    `columns` and `where` may be of ResultRow and RunRow. A row has one more column at its end.
    """
    newest: Select[Any] = (
        select(*columns)
        .select_from(_RESULTS)
        .where(
            _RESULTS.c.series_id == _SERIES.c.id,
            _RESULTS.c.line == (_SERIES.c.default_line if line is None else line),
            *where,
        )
        .order_by(*(column.desc() for column in HISTORY_ORDER))
        .limit(limit)
        .correlate(_SERIES)
    )
    needs_runs = _RUNS in select(*columns).where(*where).get_final_froms()
    tables = _RESULTS.join(_RUNS) if needs_runs else _RESULTS
    newest = newest.select_from(tables)
    owner = _SERIES.c.id.label("owner_id")
    if is_postgres(session):
        order = [column.label(f"order_{column.name}") for column in HISTORY_ORDER]
        points = newest.add_columns(*order).lateral()
        statement = (
            select(*list(points.c)[: len(columns)], owner)
            .join_from(_SERIES, points, true())
            .order_by(_SERIES.c.id, *list(points.c)[len(columns) :])
        )
    else:
        # SQLite has no LATERAL, but runs this subquery once for each series all the same.
        chosen = _RESULTS.c.id.in_(newest.with_only_columns(_RESULTS.c.id))
        joined = _SERIES.join(_RESULTS, chosen)
        statement = (
            select(*columns, owner)
            .select_from(
                joined.join(_RUNS, _RESULTS.c.run_id == _RUNS.c.id) if needs_runs else joined
            )
            .order_by(_SERIES.c.id, *HISTORY_ORDER)
        )
    found: dict[int, list[Any]] = {series_id: [] for series_id in series_ids}
    statement = statement.where(among(session, _SERIES.c.id, series_ids))
    for row in session.connection().execute(statement).all():
        found[row[-1]].append(row)
    return found
