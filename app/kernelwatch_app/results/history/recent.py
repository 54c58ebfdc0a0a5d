"""The newest points of many series at once, at a cost that does not grow with their histories."""

from collections.abc import Collection, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any

from sqlalchemy import Select, func, select, true
from sqlalchemy.types import NullType
from sqlmodel import Session

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.database import is_postgres
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, SeriesRow

_RESULTS, _SERIES = table_of(ResultRow), table_of(SeriesRow)

HISTORY_ORDER = (_RESULTS.c.position, _RESULTS.c.started_us, _RESULTS.c.id)
NEWEST_FIRST = tuple(column.desc() for column in HISTORY_ORDER)

Columns = Sequence[Sequence[Any]]


def recent_points(
    session: Session,
    series_ids: Collection[int],
    columns: Sequence[Any],
    *,
    limit: int,
    branch_key: str | None = MAIN_KEY,
    where: Sequence[Any] = (),
    oldest: bool = False,
) -> dict[int, Columns]:
    """For each series, a list for each of ResultRow's `columns`, oldest first.

    Excluded points are left out. Branch None is each series' default branch.
    With `oldest`, these are the first points that meet `where`, and not the last.
    """
    newest = (
        select(*columns)
        .where(
            _RESULTS.c.series_id == _SERIES.c.id,
            _RESULTS.c.branch_key
            == (_SERIES.c.default_branch_key if branch_key is None else branch_key),
            _RESULTS.c.excluded.is_(None),
            *where,
        )
        .order_by(*(HISTORY_ORDER if oldest else NEWEST_FIRST))
        .limit(limit)
        .correlate(_SERIES)
    )
    chosen = among(session, _SERIES.c.id, series_ids)
    nothing: dict[int, Columns] = dict.fromkeys(series_ids, [()] * len(columns))
    if is_postgres(session):
        return nothing | _as_arrays(session, newest, chosen, step=1 if oldest else -1)
    return nothing | _as_rows(session, newest, chosen)


def _as_arrays(session: Session, newest: Select[Any], chosen: Any, step: int) -> dict[int, Columns]:
    """An aggregate takes its subquery's rows in their order, as long as nothing lies between."""
    points = newest.lateral()
    arrays = select(*(func.array_agg(each, type_=NullType) for each in points.c)).lateral()
    statement = select(_SERIES.c.id, arrays).join_from(_SERIES, arrays, true()).where(chosen)
    return {
        series_id: [column[::step] for column in columns]
        for series_id, *columns in session.connection().execute(statement).all()
        if columns[0]
    }


def _as_rows(session: Session, newest: Select[Any], chosen: Any) -> dict[int, Columns]:
    """SQLite has no LATERAL, but runs this subquery once for each series all the same."""
    among_newest = _RESULTS.c.id.in_(newest.with_only_columns(_RESULTS.c.id))
    statement = (
        select(_SERIES.c.id, *newest.selected_columns)
        .join_from(_SERIES, _RESULTS, among_newest)
        .where(chosen)
        .order_by(_SERIES.c.id, *HISTORY_ORDER)
    )
    return {
        series_id: list(zip(*rows, strict=True))[1:]
        for series_id, rows in groupby(session.connection().execute(statement), itemgetter(0))
    }
