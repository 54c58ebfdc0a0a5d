"""The points before and after a result in its history."""

from typing import Any

from sqlalchemy import FromClause, Select, select, tuple_
from sqlmodel import Session

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.results.history.recent import HISTORY_ORDER, NEWEST_FIRST
from kernelwatch_app.results.tables import ResultRow

_RESULTS = table_of(ResultRow)


def neighbour_of(result: FromClause, *, later: bool) -> Select[Any]:
    """Selects the neighbour's id. `result` is an alias of the results, which the caller narrows."""
    there, here = tuple_(*HISTORY_ORDER), tuple_(*(result.c[each.name] for each in HISTORY_ORDER))
    return (
        select(_RESULTS.c.id)
        .where(
            _RESULTS.c.series_id == result.c.series_id, _RESULTS.c.branch_key == result.c.branch_key
        )
        .where(there > here if later else there < here)
        .order_by(*(HISTORY_ORDER if later else NEWEST_FIRST))
        .limit(1)
        .correlate(result)
    )


def neighbours(session: Session, result_id: int) -> tuple[int | None, int | None]:
    result = _RESULTS.alias()
    sides = (neighbour_of(result, later=later).scalar_subquery() for later in (False, True))
    before, after = session.execute(select(*sides).where(result.c.id == result_id)).one()
    return before, after
