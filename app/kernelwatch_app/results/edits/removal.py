"""Taking points out of a history: for now, or for good."""

from sqlmodel import Session, col, delete, select

from kernelwatch_app.foundation.database import Database, signal_after_commit
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.projects import lock_project
from kernelwatch_app.results.detection_queue import history_changed
from kernelwatch_app.results.edits.ratios import update_ratios_to
from kernelwatch_app.results.tables import CommitRow, ResultRow, RunRow, SeriesKeyRow, SeriesRow

_TOPIC = "deleted series"
_BATCH_ROWS = 2000


def set_excluded(session: Session, result: ResultRow, reason: str | None) -> None:
    result.excluded = reason
    update_ratios_to(session, result)
    history_changed(session, [result.series_id])


def delete_series(session: Session, series: SeriesRow) -> None:
    """It is gone at once, and a later result starts a new one. `PURGE` removes its rows."""
    series.deleted, series.default_branch_key = True, None
    session.exec(delete(SeriesKeyRow).where(col(SeriesKeyRow.series_id) == series.id))
    history_changed(session, [series.id])
    signal_after_commit(session, _TOPIC)


def forget_unused_commit(session: Session, project_id: int, sha: str | None) -> None:
    """A commit keeps the first time that it is given, which an undone import may have got wrong."""
    used = select(RunRow.id).filter_by(project_id=project_id, sha=sha).exists()
    session.exec(delete(CommitRow).filter_by(project_id=project_id, sha=sha).where(~used))


def _purge(database: Database, _: Settings) -> Passes:
    doomed = select(SeriesRow.id).where(col(SeriesRow.deleted)).limit(1)
    while True:
        with database.reading() as session:
            series_id = session.exec(doomed).first()
        if series_id is not None:
            with database.writing() as session:
                _purge_batch(session, series_id)
        yield 60 if series_id is None else 0.02


def _purge_batch(session: Session, series_id: int) -> None:
    series = session.get(SeriesRow, series_id)
    if series is None:
        return
    lock_project(session, series.project_id)
    batch = select(ResultRow.id).where(ResultRow.series_id == series_id).limit(_BATCH_ROWS)
    if session.exec(delete(ResultRow).where(col(ResultRow.id).in_(batch))).rowcount < _BATCH_ROWS:
        session.exec(delete(SeriesRow).where(col(SeriesRow.id) == series_id))


PURGE = Loop("purge", _purge, wake_on=(_TOPIC,))
