"""The loop that starts each bisection, and moves it on when its jobs have ended.

A move and its jobs are stored in one transaction, so a server that is killed repeats nothing.
"""

import logging

from sqlmodel import Session, col, select

from kernelwatch.errors import KernelwatchError
from kernelwatch_app.bisections.endings import conclude, stop
from kernelwatch_app.bisections.evidence import quest_of, with_verdict
from kernelwatch_app.bisections.moves import Move, Quest, next_move
from kernelwatch_app.bisections.replies import BisectionStep
from kernelwatch_app.bisections.tables import RUNNING, BisectionRow
from kernelwatch_app.foundation.database import OUTAGES, Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs import FINISHED_TOPIC, JobRow
from kernelwatch_app.regressions import ACTIVE, ChangeRow, RegressionRow, find_lead
from kernelwatch_app.repositories import RepositoryRow, mirror_of, queue_for
from kernelwatch_app.results import DetectionQueueRow, RunRow

_log = logging.getLogger(__name__)

_SLEEP_S = 1.0
_UNSTARTED = select(RegressionRow.id).where(
    col(RegressionRow.held_until).is_not(None),
    col(RegressionRow.id).not_in(select(BisectionRow.regression_id)),
)
_RUNNING = select(BisectionRow.regression_id).where(col(BisectionRow.state).in_(RUNNING))


def _passes(db: Database, settings: Settings) -> Passes:
    while True:
        with db.reading() as session:
            unstarted, running = session.exec(_UNSTARTED).all(), session.exec(_RUNNING).all()
        for regression_id in unstarted:
            with db.writing() as session:
                _start(session, regression_id)
        for regression_id in (*running, *unstarted):
            _advance(db, settings, regression_id)
        yield _SLEEP_S


def _start(session: Session, regression_id: int) -> None:
    regression = session.get(RegressionRow, regression_id, with_for_update=True)
    started = session.get(BisectionRow, regression_id)
    if regression is None or started:
        return
    session.add(row := BisectionRow(regression_id=regression_id))
    if (lead := find_lead(session, regression_id)) and (quest := quest_of(session, lead)):
        row.repository_id, row.change_id = lead.repository.id, lead.change.id
        row.quest = quest.model_dump(mode="json")
    else:
        stop(session, row, "the regression no longer lies between two commits that are apart")


def _advance(db: Database, settings: Settings, regression_id: int) -> None:
    with db.reading() as session:
        seen = session.get(BisectionRow, regression_id)
        if seen is None or seen.state not in RUNNING:
            return
        obstacle = _obstacle(session, seen)
        if not obstacle and _is_waiting(session, seen):
            return
        quest = Quest.model_validate(seen.quest)
        steps = [with_verdict(session, BisectionStep(**step), quest) for step in seen.steps]
        repository = session.get(RepositoryRow, seen.repository_id or 0)
    move = None
    if repository and not obstacle and seen.state == "searching":
        try:
            move = next_move(mirror_of(settings, repository), repository, quest, steps)
        except Exception as error:
            obstacle = _reason(error)
    try:
        _store(db, seen, obstacle, move)
    except OUTAGES:
        raise
    except Exception as error:
        _store(db, seen, _reason(error), None)


def _reason(error: Exception) -> str:
    if not isinstance(error, KernelwatchError):
        _log.error("a bisection failed", exc_info=error)
    return str(error) or repr(error)


def _obstacle(session: Session, row: BisectionRow) -> str | None:
    change = session.get(ChangeRow, row.change_id)
    if change is None or change.state == "withdrawn" or change.regression_id != row.regression_id:
        return "the change that it followed has left this regression"
    if session.get_one(RegressionRow, row.regression_id).state not in ACTIVE:
        return "the regression was closed"
    if row.repository_id is None:
        return "the repository is no longer followed"
    cancelled = select(JobRow.id).filter_by(status="cancelled")
    job_id = session.exec(cancelled.where(col(JobRow.id).in_(row.job_ids))).first()
    return f"job {job_id} was cancelled" if job_id else None


def _is_waiting(session: Session, row: BisectionRow) -> bool:
    """For a job to end, or for detection to judge its run. The order of the two checks matters."""
    jobs = select(JobRow.id).where(col(JobRow.id).in_(row.job_ids))
    if session.exec(jobs.where(col(JobRow.finished_at).is_(None))).first():
        return True
    runs = select(RunRow.id).where(col(RunRow.job_id).in_(row.job_ids))
    unjudged = select(DetectionQueueRow.id).where(col(DetectionQueueRow.run_id).in_(runs))
    return session.exec(unjudged).first() is not None


def _store(db: Database, seen: BisectionRow, obstacle: str | None, move: Move | None) -> None:
    with db.writing() as session:
        session.get(RegressionRow, seen.regression_id, with_for_update=True)
        row = session.get(BisectionRow, seen.regression_id)
        if row is None or row.version != seen.version:
            return
        row.version += 1
        if obstacle:
            stop(session, row, obstacle)
        elif move is None:
            conclude(session, row)
        else:
            repository_id = row.repository_id or 0
            row.job_ids = [queue_for(session, repository_id, each) for each in move.requests]
            if move.suspects:
                row.state, row.suspects = "recording", move.suspects
            else:
                move.steps[-1].job_id = row.job_ids[0]
            row.steps = [step.model_dump() for step in move.steps]


BISECTING = Loop("bisections", _passes, wake_on=(FINISHED_TOPIC,))
