"""A worker claims a task, and reports on it. Each call can be repeated safely."""

from datetime import timedelta

from sqlmodel import Session, col, select

from kernelwatch.fitness import first_unfit
from kernelwatch.wire.jobs import FINISHED
from kernelwatch.wire.requests import Part
from kernelwatch.wire.runs import Commit, Run
from kernelwatch.wire.workers import Assignment, Report
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import lock, signal_after_commit, try_lock
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.jobs.leases.expiry import MAX_ATTEMPTS
from kernelwatch_app.jobs.lifecycle import add_note, finish, requeue, update_job_status
from kernelwatch_app.jobs.queue.contents import busy_devices, groups_open_to
from kernelwatch_app.jobs.queue.dispatch import worker_topic
from kernelwatch_app.jobs.queue.stored_requests import request_of
from kernelwatch_app.jobs.tables import JobRow, TaskRow
from kernelwatch_app.results import ingest_run
from kernelwatch_app.workers import WorkerRow


def claim_task(
    session: Session, worker: WorkerRow, lease: str, lease_s: float
) -> Assignment | None:
    """The most urgent task that the worker may run, or the one that this lease took before."""
    lock(session, _device_lock(worker.device_key))
    same_lease = select(TaskRow).filter_by(lease=lease, worker_id=worker.id)
    task = session.exec(same_lease.with_for_update()).first()
    if task is None:
        task = _take(session, worker, lease)
    elif task.status in FINISHED or not _resume(session, task):
        return None
    if task is None:
        return None
    task.leased_until = now() + timedelta(seconds=lease_s)
    task.started_at = now()
    request, part = request_of(session, task.job_id), _part(session, task)
    return Assignment(task_id=task.id, job_id=task.job_id, request=request, part=part)


def _part(session: Session, task: TaskRow) -> Part | None:
    """A job's tasks for the same workers are its parts, in the order of their ids."""
    alike = select(TaskRow.id).filter_by(job_id=task.job_id, constraints=task.constraints)
    ids = sorted(session.exec(alike))
    return Part(index=ids.index(task.id), count=len(ids)) if len(ids) > 1 else None


def resume_task(session: Session, caller: Caller, task_id: int, lease: str) -> TaskRow:
    """A heartbeat for a task that is not running under its lease: resume it, or say why not."""
    task = _held(session, caller, task_id, lease)
    if task.status in FINISHED:
        raise ConflictError(f"task {task_id} has {task.status}", field="lease")
    _resume(session, task)
    session.flush()
    return task


def accept_report(session: Session, caller: Caller, task_id: int, outcome: Report) -> None:
    """The run is stored in the transaction that ends the task: both happen, or neither."""
    task = _held(session, caller, task_id, outcome.lease)
    if task.leased_until is None:
        return
    task.leased_until = None
    if outcome.run is not None and outcome.run.results:
        task.run_id = _store(session, caller, task, outcome.run)
    task.log = outcome.log or task.log
    if task.status in FINISHED:
        # The results are good, but whoever waited for the job has been told that it failed.
        add_note(task, "The worker came back after the task had failed. Its results are kept.")
        return
    error = outcome.error or (None if outcome.run else "the worker sent neither a run nor an error")
    if error is None and outcome.run and (reason := first_unfit(outcome.run.results)):
        note = f"in attempt {task.attempts} of {MAX_ATTEMPTS}, on {task.testbed}, {reason}"
        if task.attempts < MAX_ATTEMPTS:
            # Or a late heartbeat would resume it.
            task.lease = None
            requeue(session, task, f"Queued again: {note}.")
            return
        error = note
    if error is None:
        total = task.progress.get("total", 0)
        task.progress = {"done": total, "total": total}
    finish(session, task, "failed" if error else "succeeded", error)


def leave_fleet(session: Session, worker: WorkerRow) -> None:
    """A task that is given back on purpose costs no attempt."""
    worker.left_at = worker.left_at or now()
    holding = select(TaskRow).filter_by(status="running", worker_id=worker.id)
    for task in session.exec(holding.with_for_update()).all():
        task.attempts -= 1
        task.lease = None
        requeue(session, task, f"The worker on {worker.host} stopped and gave the task back.")
    signal_after_commit(session, worker_topic(worker.id))


def _take(session: Session, worker: WorkerRow, lease: str) -> TaskRow | None:
    alternatives = {group.constraints for group in groups_open_to(session, worker)}
    if not alternatives:
        return None
    task = session.exec(
        select(TaskRow)
        .where(TaskRow.status == "queued", col(TaskRow.constraints).in_(alternatives))
        .order_by(col(TaskRow.rank), col(TaskRow.id))
        .limit(1)
        .with_for_update(skip_locked=True)
    ).first()
    if task is not None:
        task.status, task.attempts = "running", task.attempts + 1
        task.lease, task.token_hash, task.worker_id = lease, worker.token_hash, worker.id
        task.device_key, task.testbed = worker.device_key, worker.testbed
        task.progress, task.log = {}, ""
        update_job_status(session, task.job_id)
    return task


def _resume(session: Session, task: TaskRow) -> bool:
    """Take up a lease that ran out, unless its device has been given another task since."""
    if (
        task.status == "queued"
        # A claim takes this lock before a task's, so waiting for it here could deadlock.
        and try_lock(session, _device_lock(task.device_key))
        and task.device_key not in busy_devices(session)
    ):
        task.status = "running"
        add_note(task, "The worker came back, and goes on.")
        update_job_status(session, task.job_id)
    return task.status == "running"


def _held(session: Session, caller: Caller, task_id: int, lease: str) -> TaskRow:
    task = session.get(TaskRow, task_id, with_for_update=True)
    if task is None:
        raise NotFoundError("task", task_id)
    if (task.lease, task.token_hash) != (lease, caller.token_hash):
        raise ConflictError(
            f"task {task_id} is not held by this worker: it may have been cancelled or taken over",
            field="lease",
        )
    return task


def _store(session: Session, caller: Caller, task: TaskRow, measured: Run) -> int:
    """Only the results come from the worker. The job and task say where and when they belong."""
    job = session.get_one(JobRow, task.job_id)
    commit = job.request["commit"]
    placed = {
        "testbed": task.testbed,
        "project": job.project,
        "commit": commit and Commit.model_validate(commit),
        "backfill": job.request["backfill"],
        "started_at": task.started_at,
    }
    return ingest_run(
        session,
        measured.model_copy(update=placed),
        purpose=job.purpose,
        job_id=job.id,
        any_project=not caller.project,
    ).id


def _device_lock(device_key: str | None) -> str:
    return f"device {device_key}"
