"""The ends of a task, and the job's status that follows from its tasks'."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, col, select

from kernelwatch.wire.jobs import FINISHED, JobStatus, Task
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.jobs.tables import JobRow, TaskRow
from kernelwatch_app.workers import QUEUE_TOPIC

_log = logging.getLogger(__name__)

FINISHED_TOPIC = "job-finished"

_PRECEDENCE: tuple[JobStatus, ...] = ("running", "queued", "cancelled", "failed", "succeeded")
_NOTES_CHARACTERS = 4000


def job_topic(job_id: int) -> str:
    return f"job {job_id}"


def tasks_of(session: Session, job_id: int, *, locked: bool = False) -> Sequence[TaskRow]:
    tasks = select(TaskRow).filter_by(job_id=job_id).order_by(col(TaskRow.id))
    tasks = tasks.with_for_update() if locked else tasks
    return session.exec(tasks.execution_options(populate_existing=True)).all()


def finish(session: Session, task: TaskRow, status: JobStatus, error: str | None = None) -> None:
    task.status, task.error, task.finished_at = status, error, now()
    signal_after_commit(session, QUEUE_TOPIC)
    update_job_status(session, task.job_id)


def requeue(session: Session, task: TaskRow, note: str) -> None:
    """The task keeps its place in the queue."""
    task.status = "queued"
    add_note(task, note)
    restart_deadline(task)
    signal_after_commit(session, QUEUE_TOPIC)
    update_job_status(session, task.job_id)


def add_note(task: TaskRow, note: str) -> None:
    task.notes = f"{task.notes}{note}\n"[-_NOTES_CHARACTERS:]


def restart_deadline(task: TaskRow) -> None:
    if task.queue_s is not None:
        task.deadline = now() + timedelta(seconds=task.queue_s)


def cancel_job(session: Session, job_id: int) -> None:
    """What has finished stays as it is. A worker learns of this at its next heartbeat."""
    for task in tasks_of(session, job_id, locked=True):
        if task.status not in FINISHED:
            task.lease = None
            finish(session, task, "cancelled")


def update_job_status(session: Session, job_id: int) -> None:
    """Call it after each change of a task's status."""
    session.flush()
    # Of two tasks that end at once, the second to get this lock sees the first one's end.
    job = session.get_one(
        JobRow, job_id, with_for_update={"key_share": True}, populate_existing=True
    )
    job.status, job.error, job.finished_at = summary(tasks_of(session, job_id))
    if job.status in FINISHED:
        signal_after_commit(session, FINISHED_TOPIC)
        _log.info("job %d %s", job.id, job.status)
    signal_after_commit(session, job_topic(job_id))


def summary(tasks: Sequence[TaskRow | Task]) -> tuple[JobStatus, str | None, datetime | None]:
    """A job's status, its error, and when it finished."""
    status = min((task.status for task in tasks), key=_PRECEDENCE.index)
    error = next((task.error for task in tasks if task.error), None)
    ends = [task.finished_at for task in tasks if task.finished_at]
    return status, error, max(ends) if status in FINISHED else None
