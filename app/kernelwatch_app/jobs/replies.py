"""Jobs as replies: with each task's progress, its place in the queue, and why it waits."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from kernelwatch.wire.jobs import Job, JobStatus, Task
from kernelwatch.wire.runs import Purpose
from kernelwatch.wire.workers import Progress
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.jobs.lifecycle import summary
from kernelwatch_app.jobs.placement.constraints import parse_constraints
from kernelwatch_app.jobs.queue.positions import QueuePositions
from kernelwatch_app.jobs.tables import JobRow, TaskRow
from kernelwatch_app.results import RunRow


def visible_job(session: Session, caller: Caller, job_id: int) -> JobRow:
    job = session.get(JobRow, job_id)
    if job is None or caller.project not in (None, job.project):
        raise NotFoundError("job", job_id)
    return job


def describe_job(session: Session, job: JobRow) -> Job:
    return _describe(session, [job], with_logs=True)[0]


def list_jobs(
    session: Session,
    paging: PageRequest,
    *,
    statuses: Sequence[JobStatus],
    project: str | None,
    purpose: Purpose | None,
) -> Page[Job]:
    equal = {"project": project, "purpose": purpose}
    jobs = select(JobRow).filter_by(**{name: value for name, value in equal.items() if value})
    if statuses:
        jobs = jobs.where(col(JobRow.status).in_(set(statuses)))
    return page_of(session, jobs, paging, partial(_describe, with_logs=False))


def _describe(session: Session, jobs: Sequence[JobRow], *, with_logs: bool) -> list[Job]:
    wanted = (
        select(TaskRow, RunRow.status_counts)
        .outerjoin(RunRow)
        .where(col(TaskRow.job_id).in_([job.id for job in jobs]))
    )
    if not with_logs:
        wanted = wanted.options(defer(TaskRow.log))  # type: ignore[arg-type]
    positions = QueuePositions(session)
    tasks: defaultdict[int, list[Task]] = defaultdict(list)
    for row, counts in session.exec(wanted.order_by(col(TaskRow.id))).all():
        log = row.notes + row.log if with_logs else ""
        tasks[row.job_id].append(_task(row, positions, log, counts or {}))
    return [_job(job, tasks[job.id]) for job in jobs]


def _task(row: TaskRow, positions: QueuePositions, log: str, counts: Mapping[str, int]) -> Task:
    queued = row.status == "queued"
    placed_on = parse_constraints(row.constraints).testbed
    return Task(
        id=row.id,
        status=row.status,
        testbed=placed_on if queued else row.testbed or placed_on,
        attempts=row.attempts,
        queue_position=positions.position(row) if queued else None,
        waiting_reason=positions.reason(row) if queued else None,
        deadline=row.deadline if queued else None,
        progress=Progress.model_validate(row.progress),
        log=log,
        error=row.error,
        run_id=row.run_id,
        status_counts=counts,
        started_at=row.started_at,
        finished_at=row.finished_at,
    )


def _job(row: JobRow, tasks: list[Task]) -> Job:
    # From the tasks and not from the row, which Postgres may have read before their last change.
    status, error, finished_at = summary(tasks)
    job = Job(
        id=row.id,
        status=status,
        title=row.title,
        project=row.project,
        purpose=row.purpose,
        priority=row.request["priority"],
        placement=row.request["placement"],
        testbeds=row.request["testbeds"],
        commit=row.request["commit"],
        submitted_by=row.submitted_by,
        created_at=row.created_at,
        finished_at=finished_at,
        waiting_reason=next((task.waiting_reason for task in tasks if task.waiting_reason), None),
        error=error,
        tasks=tasks,
        version="",
    )
    job.version = hashlib.sha256(job.model_dump_json().encode()).hexdigest()[:16]
    return job
