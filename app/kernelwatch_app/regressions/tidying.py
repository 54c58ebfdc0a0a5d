"""Keep changes and regressions sound after series are merged, or series or runs deleted."""

from sqlalchemy import exists
from sqlmodel import Session, col, delete, select, update

from kernelwatch_app.regressions.tables import ChangeRow, ConfirmationRow, RegressionRow
from kernelwatch_app.results.tables import ResultRow, SeriesRow


def follow_merges(session: Session) -> None:
    for table, result_id in (
        (ChangeRow, ChangeRow.after_result_id),
        (ConfirmationRow, ConfirmationRow.result_id),
    ):
        series_id = select(ResultRow.series_id).where(ResultRow.id == result_id).scalar_subquery()
        session.exec(
            update(table).where(col(table.series_id).is_(None)).values(series_id=series_id)
        )


def forget_deleted(session: Session) -> None:
    gone = col(ChangeRow.series_id).in_(select(SeriesRow.id).where(SeriesRow.deleted))
    session.exec(delete(ChangeRow).where(gone))
    has_changes = exists().where(col(ChangeRow.regression_id) == RegressionRow.id)
    session.exec(delete(RegressionRow).where(~has_changes))
    stands = has_changes.where(col(ChangeRow.state) == "standing")
    lapsed = (col(RegressionRow.standing), ~stands)
    session.exec(update(RegressionRow).where(*lapsed).values(stale=True))
