"""Turn stored regressions and changes into replies, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from math import copysign
from typing import Any

from sqlalchemy import case, func, select
from sqlmodel import Session, col

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.families import families_of
from kernelwatch_app.regressions.ranges import ranges_of
from kernelwatch_app.regressions.replies import Change, ChangedSeries, Regression
from kernelwatch_app.regressions.tables import BeliefRow, ChangeRow, RegressionRow
from kernelwatch_app.results import EvidenceRow, ResultRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_FAULTS = {
    "compile": "does not compile",
    "crash": "crashes",
    "timeout": "hangs",
    "out_of_memory": "runs out of memory",
}


MAX_LISTED_CHANGES = 100
_MIN_UNDONE = 0.25

_CHANGES, _SERIES, _RESULTS = table_of(ChangeRow), table_of(SeriesRow), table_of(ResultRow)
_WITHIN = _CHANGES.c.regression_id
# A regression is named after the changes that matter most now.
_RELEVANCE = case(
    (_CHANGES.c.state == "withdrawn", 3),
    (_CHANGES.c.state == "recovered", 2),
    (_CHANGES.c.muted, 1),
    else_=0,
)
# A change is due until its message is written, which so leads with what is new.
_GRAVEST_FIRST = (
    _RELEVANCE,
    _CHANGES.c.alert_due.desc(),
    _CHANGES.c.size.desc(),
    _CHANGES.c.series_id,
)
_RANKED = (
    select(
        *(column for column in _CHANGES.c if column.name != "span"),
        func.row_number().over(partition_by=_WITHIN, order_by=_GRAVEST_FIRST).label("rank"),
        func.count().over(partition_by=_WITHIN).label("total"),
        (func.min(_RELEVANCE).over(partition_by=_WITHIN) == _RELEVANCE).label("is_current"),
        func.count().over(partition_by=(_WITHIN, _RELEVANCE)).label("peers"),
    )
    .where(_CHANGES.c.series_id.not_in(select(_SERIES.c.id).where(_SERIES.c.deleted)))
    .where(_CHANGES.c.series_id.is_not(None))
)
_NAMED = select(
    *(_SERIES.c[name] for name in ChangedSeries.model_fields if name != "testbed"),
    col(TestbedRow.name).label("testbed"),
).join(TestbedRow)


def describe_regressions(
    session: Session,
    rows: Sequence[RegressionRow],
    *,
    max_changes: int = MAX_LISTED_CHANGES,
    only: Sequence[int] = (),
) -> list[Regression]:
    """A regression whose series have all been deleted is left out. `only` has ids of changes."""
    chosen = _RANKED.where(among(session, _WITHIN, [row.id for row in rows]))
    ranked = (chosen.where(among(session, _CHANGES.c.id, only)) if only else chosen).subquery()
    gravest = ranked.select().where(ranked.c.rank <= max_changes).order_by(ranked.c.rank)
    found = session.connection().execute(gravest).all()
    firsts = {change.regression_id: change for change in found if change.rank == 1}
    families = families_of(session, ranked)
    shown: dict[int | None, list[Change]] = defaultdict(list)
    for change in describe_changes(session, found):
        shown[change.regression_id].append(change)
    # However many are shown, the range rests on the same changes.
    ranges = ranges_of(
        session, ranked.select().where(ranked.c.rank <= MAX_LISTED_CHANGES).subquery()
    )
    projects = dict(session.execute(select(col(ProjectRow.id), col(ProjectRow.name))).all())
    return [
        Regression(
            **vars(row),
            project=projects[row.project_id],
            title=wording.title_of(changes[0], firsts[row.id].peers, families[row.id]),
            range=ranges[row.id],
            change_count=firsts[row.id].total,
            changes=changes,
            families=families[row.id],
        )
        for row in rows
        if row.cause and row.id in ranges and (changes := shown[row.id])
    ]


def describe_changes(session: Session, rows: Sequence[Any]) -> list[Change]:
    """`rows` have the columns of ChangeRow."""
    if not rows:
        return []
    series = describe_series(session, {row.series_id for row in rows})
    failures = _failures(session, [row.after_result_id for row in rows if row.kind == "failure"])
    of_series = among(session, BeliefRow.series_id, series)
    found = select(col(BeliefRow.series_id), col(BeliefRow.known)).where(of_series)
    known = dict(session.execute(found).all())
    return [
        Change(
            present=_partly_back(row, known.get(row.series_id)),
            **row._asdict(),
            series=series[row.series_id],
            effect=None if row.after is None else copysign(row.size, row.after - row.before),
            failure=failures.get(row.after_result_id),
        )
        for row in rows
        if row.series_id in series
    ]


def _partly_back(change: Any, known: float | None) -> float | None:
    if known is None or change.after is None or not (change.worse and change.state == "standing"):
        return None
    undone = (change.after - known) / (change.after - change.before or 1.0)
    return known if _MIN_UNDONE < undone < 1 else None


def describe_series(session: Session, series_ids: Collection[int]) -> dict[int, ChangedSeries]:
    found = session.connection().execute(_NAMED.where(among(session, _SERIES.c.id, series_ids)))
    return {row.id: ChangedSeries(**row._asdict()) for row in found}


def _failures(session: Session, result_ids: list[int]) -> dict[int, str]:
    if not result_ids:
        return {}
    found = session.execute(
        select(_RESULTS.c.id, _RESULTS.c.status, col(EvidenceRow.content)["fault"].as_string())
        .outerjoin(EvidenceRow, col(EvidenceRow.result_id) == ResultRow.id)
        .where(among(session, ResultRow.id, result_ids))
    )
    return {
        result_id: "is incorrect" if status == "incorrect" else _FAULTS.get(fault, "fails")
        for result_id, status, fault in found
    }
