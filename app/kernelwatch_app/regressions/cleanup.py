"""Keep changes and regressions sound after series are merged, or series or runs deleted."""

from collections.abc import Sequence

from sqlalchemy import exists, func, or_, true
from sqlmodel import Session, col, delete, select, update

from kernelwatch_app.detection import ConfirmationRow
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import lock_project
from kernelwatch_app.regressions.announcing import refresh
from kernelwatch_app.regressions.tables import BeliefRow, ChangeRow, RegressionRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, histories_edited, neighbour_of


def follow_merges(session: Session) -> None:
    # A series that takes in another's regressions must not raise them again as news.
    merged = select(ResultRow.series_id).where(
        ResultRow.id == ChangeRow.after_result_id,
        col(ChangeRow.series_id).is_(None),
        ChangeRow.worse,
    )
    newest_run = select(func.max(RunRow.id)).scalar_subquery()
    session.exec(
        update(BeliefRow)
        .where(col(BeliefRow.series_id).in_(merged))
        .values(known=None, judged_run_id=newest_run)
    )
    for table, result_id in (
        (ChangeRow, ChangeRow.after_result_id),
        (ConfirmationRow, ConfirmationRow.result_id),
    ):
        series_id = select(ResultRow.series_id).where(ResultRow.id == result_id).scalar_subquery()
        session.exec(
            update(table).where(col(table.series_id).is_(None)).values(series_id=series_id)
        )


def delete_runs(session: Session, runs: Sequence[RunRow]) -> None:
    """What rests on their points moves outwards first, and so keeps its triage."""
    for project_id in sorted({run.project_id for run in runs}):
        lock_project(session, project_id)
    run_ids = [run.id for run in runs]
    _step_aside(session, run_ids)
    _withdraw_stranded(session, run_ids)
    touched = select(ResultRow.series_id).where(among(session, ResultRow.run_id, run_ids))
    series_ids = session.exec(touched.distinct()).all()
    session.exec(delete(RunRow).where(among(session, RunRow.id, run_ids)))
    histories_edited(session, series_ids)


def _step_aside(session: Session, run_ids: list[int]) -> None:
    is_leaving = among(session, ResultRow.run_id, run_ids)
    of_runs = select(ResultRow.id).where(is_leaving)
    is_told = col(ChangeRow.told_size).is_not(None)
    for table, name, later, chosen in (
        (ChangeRow, "before_result_id", False, true()),
        (ChangeRow, "after_result_id", True, true()),
        (ConfirmationRow, "base_result_id", False, true()),
        # What people know of outlives a whole side: both its ends then rest on the other.
        (ChangeRow, "before_result_id", True, is_told),
        (ChangeRow, "after_result_id", False, is_told),
    ):
        column, leaving = table_of(table).c[name], table_of(ResultRow).alias()
        beside = neighbour_of(leaving, later=later).where(~is_leaving)
        found = select(beside.scalar_subquery()).where(leaving.c.id == column)
        moved = func.coalesce(found.scalar_subquery(), column)
        session.exec(update(table).where(column.in_(of_runs), chosen).values({name: moved}))


def _withdraw_stranded(session: Session, run_ids: list[int]) -> None:
    """Changes with no point left go with the runs, so their regressions must close before that."""
    of_runs = select(ResultRow.id).where(among(session, ResultRow.run_id, run_ids))
    stranded = (
        or_(
            *(table_of(ChangeRow).c[f"{end}_result_id"].in_(of_runs) for end in ("before", "after"))
        ),
        col(ChangeRow.state) == "standing",
        col(ChangeRow.told_size).is_not(None),
    )
    is_theirs = col(RegressionRow.id).in_(select(ChangeRow.regression_id).where(*stranded))
    theirs = select(RegressionRow).where(is_theirs).order_by(col(RegressionRow.id))
    regressions = session.exec(theirs.with_for_update()).all()
    session.exec(update(ChangeRow).where(*stranded).values(state="withdrawn", alert_due=False))
    for regression in regressions:
        refresh(session, regression)
    session.flush()


def forget_deleted(session: Session) -> None:
    gone = col(ChangeRow.series_id).in_(select(SeriesRow.id).where(SeriesRow.deleted))
    session.exec(delete(ChangeRow).where(gone))
    has_changes = exists().where(col(ChangeRow.regression_id) == RegressionRow.id)
    is_own = col(RegressionRow.merged_into).is_(None)
    session.exec(delete(RegressionRow).where(~has_changes, is_own))
    stands = has_changes.where(col(ChangeRow.state) == "standing")
    lapsed = (col(RegressionRow.standing), ~stands)
    session.exec(update(RegressionRow).where(*lapsed).values(stale=True))
