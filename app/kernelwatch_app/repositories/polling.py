"""Poll each repository when it is due, and queue its new commits once however many servers run.

A poll stores nothing until it is complete, and then all in one transaction. So one that is killed
is simply due again, and of two that run at once only the first counts.
"""

import logging
import threading
from datetime import timedelta

from sqlmodel import Session, col, select

from kernelwatch.errors import KernelwatchError
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import OUTAGES, Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs import FINISHED_TOPIC, cancel_job
from kernelwatch_app.projects import lock_project_named
from kernelwatch_app.repositories import news
from kernelwatch_app.repositories.commit_jobs import mirror_of, queue_for
from kernelwatch_app.repositories.outcomes import repositories_to_settle, settle_commits
from kernelwatch_app.repositories.survey import Chosen, NoBranchError, Survey, survey
from kernelwatch_app.repositories.tables import ChosenCommitRow, RepositoryRow
from kernelwatch_app.results import (
    RunRow,
    end_of_history,
    place_arrivals,
    place_line,
    set_main_branch,
)

_log = logging.getLogger(__name__)

POLL_TOPIC = "repositories"
_SLEEP_S = 1.0
_MAX_POLLS_AT_ONCE = 8
_RECENT_COMMITS = 1000
# One lost connection is no news. The polls that make sure of it come sooner than usual.
_FAILURES_BEFORE_TELLING, _SOON_S = 3, 15.0


def _passes(db: Database, settings: Settings) -> Passes:
    # A thread for each, since a remote that hangs must not hold up the others.
    polls: dict[int, threading.Thread] = {}
    while True:
        polls = {key: thread for key, thread in polls.items() if thread.is_alive()}
        with db.reading() as session:
            due = select(RepositoryRow.id).where(col(RepositoryRow.next_poll_at) <= now())
            due_ids = session.exec(due.order_by(col(RepositoryRow.next_poll_at))).all()
            unsettled = repositories_to_settle(session)
        for key in [key for key in due_ids if key not in polls][: _MAX_POLLS_AT_ONCE - len(polls)]:
            polls[key] = threading.Thread(target=_poll, args=(db, settings, key), daemon=True)
            polls[key].start()
        for key in unsettled:
            with db.writing() as session:
                if row := session.get(RepositoryRow, key, with_for_update=True):
                    settle_commits(session, row)
        yield _SLEEP_S


def _poll(db: Database, settings: Settings, repository_id: int) -> None:
    try:
        with db.reading() as session:
            seen = session.get(RepositoryRow, repository_id)
            if seen is None:
                return
            measured = {} if seen.tip else end_of_history(session, seen.project)
            chosen = select(ChosenCommitRow.sha).filter_by(repository_id=repository_id)
            newest_first = chosen.order_by(col(ChosenCommitRow.id).desc())
            taken = set(session.exec(newest_first.limit(_RECENT_COMMITS)))
        try:
            _finish(db, seen, survey(mirror_of(settings, seen), seen, taken, measured))
        except OUTAGES:
            raise
        except Exception as error:
            if not isinstance(error, KernelwatchError | OSError):
                _log.exception("the poll of repository %d failed", repository_id)
            _finish(db, seen, error)
    except OUTAGES:
        _log.warning("the poll of repository %d waits for the database", repository_id)


def _finish(db: Database, seen: RepositoryRow, found: Survey | Exception) -> None:
    with db.writing() as session:
        row = session.get(RepositoryRow, seen.id, with_for_update=True)
        if row is None or row.version != seen.version:
            return
        row.version, row.polled_at, wait_s = row.version + 1, now(), row.following.poll_s
        if isinstance(found, Survey):
            row.failed_polls, row.poll_error = 0, None
            _take(session, row, found)
            settle_commits(session, row)
        else:
            row.failed_polls, row.poll_error = row.failed_polls + 1, str(found) or repr(found)
            if isinstance(found, NoBranchError):
                news.tell_problem(session, row, "branch", row.poll_error)
            elif row.failed_polls >= _FAILURES_BEFORE_TELLING:
                news.tell_problem(session, row, "remote", row.poll_error)
            else:
                wait_s = min(wait_s, _SOON_S)
        # Otherwise a push hook came during this poll, and asks for another.
        if row.next_poll_at == seen.next_poll_at:
            row.next_poll_at = now() + timedelta(seconds=wait_s)


def _take(session: Session, row: RepositoryRow, found: Survey) -> None:
    if (found.branch, found.tip) == (row.branch, row.tip):
        return
    project = lock_project_named(session, row.project)
    has_runs = session.exec(select(RunRow.id).filter_by(project_id=project.id).limit(1)).first()
    is_first = project.main_branch is None and (found.is_default or not has_runs)
    if is_first or (row.branch != found.branch and project.is_main(row.branch)):
        set_main_branch(session, project, found.branch)
    if row.tip and row.branch != found.branch:
        news.tell_new_branch(session, row, found.branch)
    elif found.before and found.rewritten:
        news.tell_force_push(session, row, found.branch, found.before, found.tip)
    place_line(session, project.id, found.line, after=row.tip)
    arrived = [each.sha for each in found.arrived]
    if found.before:
        place_arrivals(session, project.id, arrived, after=found.before)
    row.branch, row.tip = found.branch, found.tip
    for each in found.chosen:
        _queue(session, row, each, is_news=each.commit.sha in arrived)


def _queue(session: Session, row: RepositoryRow, chosen: Chosen, *, is_news: bool) -> None:
    """A commit that the branch has come back to is measured again, as the newest."""
    same = select(ChosenCommitRow).filter_by(repository_id=row.id, sha=chosen.commit.sha)
    if earlier := session.exec(same).first():
        if not is_news:
            return
        if earlier.job_id:
            cancel_job(session, earlier.job_id)
        session.delete(earlier)
        session.flush()
    session.add(
        ChosenCommitRow(
            repository_id=row.id,
            sha=chosen.commit.sha,
            subject=chosen.commit.subject,
            state="waiting" if chosen.job else "left_out",
            job_id=queue_for(session, row.id, *chosen.job) if chosen.job else None,
            error=chosen.refusal,
        )
    )


POLLING = Loop("repositories", _passes, wake_on=(POLL_TOPIC, FINISHED_TOPIC))
