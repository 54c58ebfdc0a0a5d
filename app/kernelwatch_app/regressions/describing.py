"""Turn stored regressions and changes into replies, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from math import copysign
from typing import Any

from sqlalchemy import case, func, select
from sqlmodel import Session, col

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects.tables import ProjectRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.replies import Change, ChangedSeries, Range, RangeEnd, Regression
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.results.runs import runs_of
from kernelwatch_app.results.tables import EvidenceRow, ResultRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

_FAULTS = {
    "compile": "does not compile",
    "crash": "crashes",
    "timeout": "hangs",
    "out_of_memory": "runs out of memory",
}


MOST_LISTED_CHANGES = 100

_CHANGES, _SERIES, _RESULTS = table_of(ChangeRow), table_of(SeriesRow), table_of(ResultRow)
_GRAVEST_FIRST = (
    case((_CHANGES.c.state == "withdrawn", 1), else_=0),
    _CHANGES.c.size.desc(),
    _CHANGES.c.series_id,
)
_WITHIN = _CHANGES.c.regression_id
_RANKED = (
    select(
        *(column for column in _CHANGES.c if column.name != "span"),
        func.row_number().over(partition_by=_WITHIN, order_by=_GRAVEST_FIRST).label("rank"),
        func.count().over(partition_by=_WITHIN).label("total"),
    )
    .where(_CHANGES.c.series_id.not_in(select(_SERIES.c.id).where(_SERIES.c.deleted)))
    .where(_CHANGES.c.series_id.is_not(None))
)
_NAMED = select(
    *(_SERIES.c[name] for name in ChangedSeries.model_fields if name != "testbed"),
    col(TestbedRow.name).label("testbed"),
).join(TestbedRow)


def describe_regressions(
    session: Session, rows: Sequence[RegressionRow], *, most_changes: int = MOST_LISTED_CHANGES
) -> list[Regression]:
    """A regression whose series have all been deleted is left out."""
    ranked = _RANKED.where(among(session, _WITHIN, [row.id for row in rows])).subquery()
    # However few are shown, the range rests on the same changes.
    gravest = ranked.select().where(ranked.c.rank <= max(most_changes, MOST_LISTED_CHANGES))
    found = session.connection().execute(gravest.order_by(ranked.c.rank)).all()
    members: dict[int, list[Any]] = defaultdict(list)
    for change in found:
        members[change.regression_id].append(change)
    shown: dict[int | None, list[Change]] = defaultdict(list)
    for each in describe_changes(session, [each for each in found if each.rank <= most_changes]):
        shown[each.regression_id].append(each)
    runs = runs_of(session, [each for change in found for each in _ends(change)])
    projects = dict(session.execute(select(col(ProjectRow.id), col(ProjectRow.name))).all())
    return [
        Regression(
            **vars(row),
            project=projects[row.project_id],
            title=wording.title_of(changes[0], members[row.id][0].total),
            range=_range_of(members[row.id][:MOST_LISTED_CHANGES], runs),
            change_count=members[row.id][0].total,
            changes=changes,
        )
        for row in rows
        if row.cause and (changes := shown[row.id])
    ]


def describe_changes(session: Session, rows: Sequence[Any]) -> list[Change]:
    """`rows` have the columns of ChangeRow."""
    named = _NAMED.where(among(session, _SERIES.c.id, {row.series_id for row in rows}))
    series = {row.id: ChangedSeries(**row._asdict()) for row in session.connection().execute(named)}
    failures = _failures(session, [row.after_result_id for row in rows if row.kind == "failure"])
    return [
        Change(
            **row._asdict(),
            series=series[row.series_id],
            effect=None if row.after is None else copysign(row.size, row.after - row.before),
            failure=failures.get(row.after_result_id),
        )
        for row in rows
        if row.series_id in series
    ]


def _ends(change: Any) -> tuple[int, int]:
    return change.before_result_id, change.after_result_id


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


def _range_of(changes: list[Any], runs: dict[int, Any]) -> Range:
    """The clearest change's range, narrowed by any other that lies inside it."""

    def clarity(change: Any) -> tuple[bool, bool, float]:
        exact = change.confirmed or change.kind == "failure"
        size = 0 if change.after is None else change.size
        return change.state != "withdrawn", exact, size / (change.noise or 1)

    ranges = [
        (runs[change.before_result_id], runs[change.after_result_id])
        for change in sorted(changes, key=clarity, reverse=True)
    ]
    good, bad = ranges[0]
    for start, end in ranges:
        inside = good.position <= start.position < end.position <= bad.position
        if inside and (start.position, end.position) != (good.position, bad.position):
            good, bad = start, end
    return Range(
        good=RangeEnd(run_id=good.id, **good._asdict()),
        bad=RangeEnd(run_id=bad.id, **bad._asdict()),
    )
