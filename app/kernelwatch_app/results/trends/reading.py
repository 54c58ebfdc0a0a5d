"""A project's trends as columns, with whatever is still in the queue taken in."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import case, func, select
from sqlmodel import Session, col

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.results.tables import MAIN_KEY, RunRow, SeriesRow
from kernelwatch_app.results.trends.folding import Folding
from kernelwatch_app.results.trends.tables import IS_VERSION, TrendQueueRow, TrendRow
from kernelwatch_app.results.trends.upkeep import REBUILT_AT_ONCE

_CATCH_UP_S = 2.0
_SERIES, _TRENDS = table_of(SeriesRow), table_of(TrendRow)
_OF_SERIES = (
    "id",
    "testbed_id",
    "operation",
    "kernel",
    "builtin",
    "metric",
    "method",
    "unit",
    "direction",
    "baseline",
)
_OF_TREND = (
    "result_id",
    "time_s",
    "status",
    "value",
    "vs_baseline",
    "share",
    "share_caveat",
    "first_s",
    "settled_s",
    "level",
    "margin",
    "odd_s",
    "odd",
    "past",
)


@dataclass(frozen=True)
class Trends:
    columns: Mapping[str, Sequence[Any]]
    """A series is one place in each."""
    behind: bool
    """Some results or edits are not in these figures yet."""


def trend_versions(session: Session) -> dict[int, int]:
    """By project, a number that changes with its trends. None for one that has work queued."""
    queue = table_of(TrendQueueRow)
    owners = (
        select(
            func.coalesce(queue.c.project_id, RunRow.project_id, SeriesRow.project_id),
            case((IS_VERSION, queue.c.id)),
        )
        .outerjoin_from(queue, RunRow, queue.c.run_id == RunRow.id)
        .outerjoin(SeriesRow, queue.c.series_id == SeriesRow.id)
    )
    found = session.execute(owners.distinct()).all()
    busy = {project_id for project_id, version in found if version is None}
    # A series that is gone may have been any project's.
    return {} if None in busy else {each: version for each, version in found if each not in busy}


def read_trends(session: Session, project_id: int) -> Trends:
    """`session` is a snapshot."""
    folding, behind = _catch_up(session, project_id)
    statement = (
        select(*_SERIES.c[_OF_SERIES], *_TRENDS.c[_OF_TREND])
        .outerjoin_from(_SERIES, _TRENDS)
        .where(_SERIES.c.project_id == project_id, _SERIES.c.default_branch_key == MAIN_KEY)
        .order_by(_SERIES.c.id)  # So that pages break ties alike.
    )
    rows: Sequence[Any] = session.connection().execute(statement).all()
    split = len(_OF_SERIES)
    if touched := folding.touched():
        fresh = {row["series_id"]: tuple(map(row.get, _OF_TREND)) for row in folding.rows()}
        rows = [
            row[:split] + fresh.get(row[0], (None,)) if row[0] in touched else row for row in rows
        ]
    rows = [row for row in rows if row[split] is not None]
    names = _OF_SERIES + _OF_TREND
    columns = zip(*rows, strict=True) if rows else [()] * len(names)
    return Trends(dict(zip(names, columns, strict=True)), behind)


def _catch_up(session: Session, project_id: int) -> tuple[Folding, bool]:
    folding, deadline = Folding(session), time.monotonic() + _CATCH_UP_S
    runs = select(col(RunRow.id)).where(
        col(RunRow.id).in_(select(col(TrendQueueRow.run_id))), col(RunRow.project_id) == project_id
    )
    for run_id in session.scalars(runs.order_by(col(RunRow.id))).all():
        if time.monotonic() > deadline:
            return folding, True
        folding.take_in(run_id)
    edited = select(col(TrendQueueRow.series_id), _SERIES.c.project_id).join(
        _SERIES, _SERIES.c.id == col(TrendQueueRow.series_id)
    )
    own = {each for each, owner in session.execute(edited) if owner == project_id}
    stale = list(folding.out_of_order | own)
    for start in range(0, len(stale), REBUILT_AT_ONCE):
        if time.monotonic() > deadline:
            return folding, True
        folding.rebuild(stale[start : start + REBUILT_AT_ONCE])
    return folding, False
