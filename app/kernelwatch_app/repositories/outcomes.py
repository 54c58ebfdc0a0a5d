"""What became of each chosen commit's job. One that failed is tried again."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, or_, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.results import TRENDED
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.jobs import JobRow, request_to_retry
from kernelwatch_app.repositories import news
from kernelwatch_app.repositories.commit_jobs import queue_for
from kernelwatch_app.repositories.tables import ChosenCommitRow, RepositoryRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow, results_where

_MAX_ATTEMPTS = 5
_MAX_RETRY_S = 3600
_MAX_ERROR_CHARACTERS = 2000


def repositories_to_settle(session: Session) -> Sequence[int]:
    ids = select(ChosenCommitRow.repository_id).outerjoin(JobRow).where(_is_unsettled())
    return session.exec(ids.distinct()).all()


def settle_commits(session: Session, row: RepositoryRow) -> None:
    """The caller has locked `row`."""
    both = select(ChosenCommitRow, JobRow).outerjoin(JobRow).where(_is_unsettled())
    for commit, job in session.exec(both.where(ChosenCommitRow.repository_id == row.id)).all():
        if job is None or job.status == "cancelled":
            commit.state, commit.error, commit.retry_at = "cancelled", None, None
        elif commit.retry_at:
            _retry(session, row, commit, job)
        elif job.status == "failed":
            commit.state, commit.error = "not_measured", job.error or "its job failed"
            wait_s = min(row.following.poll_s * 2 ** min(commit.attempts, 20), _MAX_RETRY_S)
            commit.retry_at = now() + timedelta(seconds=wait_s)
        else:
            commit.error = _why_no_figure(session, job)
            commit.state = "failing" if commit.error else "measured"
    if row.poll_error is None:
        if problem := measuring_problem(session, row):
            news.tell_problem(session, row, "measuring", problem)
        elif row.told != "measuring" or _has_measured(session, row):
            news.tell_recovery(session, row)


def measuring_problem(session: Session, row: RepositoryRow) -> str | None:
    """Of the newest commit that has an outcome."""
    own = select(ChosenCommitRow).filter_by(repository_id=row.id)
    own = own.order_by(col(ChosenCommitRow.id).desc()).limit(1)
    has_outcome = or_(
        col(ChosenCommitRow.state) == "measured", col(ChosenCommitRow.error).is_not(None)
    )
    newest = session.exec(own.where(has_outcome)).first()
    if newest is None or newest.error is None:
        return None
    # Code that worked before and now fails is a regression, and is announced as one.
    if newest.state == "failing" and _has_measured(session, row):
        return None
    # The first commits may be older than the manifest, with later ones still to be measured.
    later = own.filter_by(state="waiting").where(ChosenCommitRow.id > newest.id)
    if row.told != "measuring" and session.exec(later).first():
        return None
    return f"commit {newest.sha[:10]} gave no figure: {newest.error}"


def _has_measured(session: Session, row: RepositoryRow) -> bool:
    measured = select(ChosenCommitRow.id).filter_by(repository_id=row.id, state="measured")
    return session.exec(measured.limit(1)).first() is not None


def _is_unsettled() -> ColumnElement[bool]:
    has_ended = or_(col(JobRow.id).is_(None), col(JobRow.finished_at).is_not(None))
    is_waiting = col(ChosenCommitRow.state) == "waiting"
    return or_(is_waiting & has_ended, col(ChosenCommitRow.retry_at) <= now())


def _retry(session: Session, row: RepositoryRow, commit: ChosenCommitRow, job: JobRow) -> None:
    """The newest commit is never given up."""
    commit.retry_at = None
    later = select(ChosenCommitRow.id).filter_by(repository_id=row.id)
    is_newest = session.exec(later.where(ChosenCommitRow.id > commit.id)).first() is None
    if not row.following.enabled or (commit.attempts >= _MAX_ATTEMPTS and not is_newest):
        return
    try:
        commit.job_id = queue_for(session, row.id, request_to_retry(session, job))
        commit.state, commit.attempts = "waiting", commit.attempts + 1
    except InvalidInputError as error:
        commit.state, commit.error = "left_out", str(error)


def _why_no_figure(session: Session, job: JobRow) -> str | None:
    # A built-in baseline works at any commit, so it says nothing of this one.
    own = select(ResultRow.id).join(RunRow).join_from(ResultRow, SeriesRow).filter_by(builtin=False)
    of_job = own.where(RunRow.job_id == job.id).limit(1)
    if session.exec(of_job.where(col(ResultRow.status).in_(TRENDED))).first():
        return None
    first = results_where(session, ResultRow.id == session.exec(of_job).first(), samples=False)
    said = first[0].message or first[0].status if first else "its job gave no result"
    return said[:_MAX_ERROR_CHARACTERS]
