"""Takes tasks back from silent workers, and gives up on those whose testbed stays away."""

import logging
import time
from datetime import datetime, timedelta
from typing import Any

from sqlmodel import Session, col, select, update

from kernelwatch.units import format_value
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs.lifecycle import finish, requeue, restart_deadline, tasks_of
from kernelwatch_app.jobs.placement.constraints import parse_constraints
from kernelwatch_app.jobs.tables import TaskRow
from kernelwatch_app.workers import known_workers

_log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3

_MAX_SLEEP_S = 1.0
_MAX_PER_PASS = 50
_LIMITS: dict[str, Any] = {"running": TaskRow.leased_until, "queued": TaskRow.deadline}


def _expire(database: Database, settings: Settings) -> Passes:
    lease_s = settings.lease_seconds
    watched_at = float("-inf")
    while True:
        # Both clocks are read first, so that a freeze within the round expires nothing.
        started, moment = time.monotonic(), now()
        if started - watched_at > lease_s / 2:
            # The server or its database was down, so workers could not have been heard.
            with database.writing() as session:
                _extend_all(session, moment + timedelta(seconds=lease_s))
        else:
            _expire_overdue(database, moment)
        watched_at = started
        yield min(lease_s / 10, _MAX_SLEEP_S)


def _overdue(status: str, moment: datetime) -> Any:
    return select(TaskRow.id).where(TaskRow.status == status, _LIMITS[status] < moment)


def _extend_all(session: Session, until: datetime) -> None:
    for status, limit in _LIMITS.items():
        ending_sooner = _overdue(status, until).with_for_update(skip_locked=True)
        session.exec(
            update(TaskRow).where(col(TaskRow.id).in_(ending_sooner)).values({limit: until})
        )


def _expire_overdue(database: Database, moment: datetime) -> None:
    for status, expire in (("running", _take_back), ("queued", _give_up)):
        overdue = _overdue(status, moment)
        with database.reading() as session:
            task_ids = session.exec(overdue.limit(_MAX_PER_PASS)).all()
        # A transaction each, since one that held several jobs' locks could deadlock.
        for task_id in task_ids:
            with database.writing() as session:
                still = overdue.where(TaskRow.id == task_id).with_for_update(skip_locked=True)
                if session.exec(still).first() is not None:
                    expire(session, session.get_one(TaskRow, task_id))


def _take_back(session: Session, task: TaskRow) -> None:
    note = f"The worker of {task.testbed} went silent in attempt {task.attempts} of {MAX_ATTEMPTS}"
    _log.warning("job %d: %r", task.job_id, note)
    if task.attempts < MAX_ATTEMPTS:
        requeue(session, task, f"{note}.")
        return
    error = (
        f"its worker went silent in each of {MAX_ATTEMPTS} attempts, last on {task.testbed}."
        " The job may be what kills it, as by using up the host's memory; see that worker's log"
    )
    finish(session, task, "failed", error)


def _give_up(session: Session, task: TaskRow) -> None:
    obstacle = parse_constraints(task.constraints).obstacle(known_workers(session))
    if obstacle is None:  # It only waits its turn.
        restart_deadline(task)
        return
    waited = format_value(task.queue_s or 0)
    finish(session, task, "failed", f"it could not start in {waited}: {obstacle}")


def fail_stranded_tasks(session: Session, job_id: int) -> None:
    """Stop waiting for the job's testbeds that are away. Tasks that only wait their turn stay."""
    workers = known_workers(session)
    for task in tasks_of(session, job_id, locked=True):
        if task.status == "queued" and (
            why := parse_constraints(task.constraints).obstacle(workers)
        ):
            finish(session, task, "failed", f"it could not start before the next firing: {why}")


EXPIRY = Loop("task-expiry", _expire)
