"""Turn stored regressions and changes into replies, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence
from math import copysign
from typing import Any

from sqlalchemy import case, func
from sqlmodel import Session, col, select

from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects.tables import ProjectRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.replies import Change, ChangedSeries, Range, RangeEnd, Regression
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.results.tables import EvidenceRow, ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

_FAULTS = {
    "compile": "does not compile",
    "crash": "crashes",
    "timeout": "hangs",
    "out_of_memory": "runs out of memory",
}


def describe_regressions(
    session: Session, rows: Sequence[RegressionRow], *, most_changes: int = 100
) -> list[Regression]:
    """A regression whose series have all been deleted is left out."""
    gravest_first: list[Any] = [
        case((col(ChangeRow.state) == "withdrawn", 1), else_=0),
        col(ChangeRow.size).desc(),
        ChangeRow.series_id,
    ]
    within = col(ChangeRow.regression_id)
    ranked = (
        select(
            ChangeRow.id,
            func.row_number().over(partition_by=within, order_by=gravest_first).label("rank"),
            func.count().over(partition_by=within).label("total"),
        )
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .where(among(session, within, [row.id for row in rows]), ~col(SeriesRow.deleted))
        .subquery()
    )
    found = session.exec(
        select(ChangeRow, ranked.c.total)
        .join(ranked, ranked.c.id == ChangeRow.id)
        .where(ranked.c.rank <= most_changes)
        .order_by(ranked.c.rank)
    ).all()
    totals = {change.regression_id: total for change, total in found}
    changes: dict[int | None, list[Change]] = defaultdict(list)
    for change in describe_changes(session, [change for change, _ in found]):
        changes[change.regression_id].append(change)
    runs = runs_of(session, [each for change, _ in found for each in _ends(change)])
    projects = dict(session.exec(select(ProjectRow.id, ProjectRow.name)).all())
    return [
        Regression(
            **row.model_dump(),
            project=projects[row.project_id],
            title=wording.title_of(members[0], totals[row.id]),
            range=_range_of(members, runs),
            change_count=totals[row.id],
            changes=members,
        )
        for row in rows
        if row.cause and (members := changes[row.id])
    ]


def describe_changes(session: Session, rows: Sequence[ChangeRow]) -> list[Change]:
    named = session.exec(
        select(SeriesRow, TestbedRow.name)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .where(among(session, SeriesRow.id, {row.series_id or 0 for row in rows}))
    )
    series: dict[int | None, ChangedSeries] = {
        each.id: ChangedSeries(**vars(each), testbed=testbed) for each, testbed in named
    }
    failures = _failures(session, [row.after_result_id for row in rows if row.kind == "failure"])
    return [
        Change(
            **vars(row),
            series=series[row.series_id],
            effect=None if row.after is None else copysign(row.size, row.after - row.before),
            failure=failures.get(row.after_result_id),
        )
        for row in rows
        if row.series_id in series
    ]


def runs_of(session: Session, result_ids: list[int]) -> dict[int, RunRow]:
    """By result."""
    chosen = among(session, ResultRow.id, result_ids)
    run_ids = dict(session.exec(select(ResultRow.id, ResultRow.run_id).where(chosen)).all())
    runs = session.exec(select(RunRow).where(among(session, RunRow.id, set(run_ids.values()))))
    by_id = {run.id: run for run in runs}
    return {result_id: by_id[run_id] for result_id, run_id in run_ids.items()}


def _ends(change: ChangeRow | Change) -> tuple[int, int]:
    return change.before_result_id, change.after_result_id


def _failures(session: Session, result_ids: list[int]) -> dict[int, str]:
    found = session.exec(
        select(ResultRow.id, ResultRow.status, col(EvidenceRow.content)["fault"].as_string())
        .outerjoin(EvidenceRow, col(EvidenceRow.result_id) == ResultRow.id)
        .where(among(session, ResultRow.id, result_ids))
    )
    return {
        result_id: "is incorrect" if status == "incorrect" else _FAULTS.get(fault, "fails")
        for result_id, status, fault in found
    }


def _range_of(changes: list[Change], runs: dict[int, RunRow]) -> Range:
    """The clearest change's range, narrowed by any other that lies inside it."""

    def clarity(change: Change) -> tuple[bool, bool, float]:
        exact = change.confirmed or change.kind == "failure"
        return change.state != "withdrawn", exact, abs(change.effect or 0) / (change.noise or 1)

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
        good=RangeEnd(run_id=good.id, **vars(good)), bad=RangeEnd(run_id=bad.id, **vars(bad))
    )
