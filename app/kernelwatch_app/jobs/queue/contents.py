"""The queue as a whole: what waits, which devices are taken, and who should be told."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlmodel import Session, col, func, select

from kernelwatch_app.jobs.placement.constraints import parse_constraints
from kernelwatch_app.jobs.placement.worker_index import WorkerIndex
from kernelwatch_app.jobs.tables import TaskRow
from kernelwatch_app.workers import WorkerRow, known_workers, online

# More than one, so that a worker that died a moment ago delays nothing. Few, so that a
# whole fleet does not wake for one task.
_OFFERS_PER_TASK = 3


@dataclass(frozen=True)
class TaskGroup:
    """The queued tasks that share their constraints and their priority."""

    constraints: str
    first_id: int
    length: int


def task_groups(session: Session) -> list[TaskGroup]:
    """The most urgent first."""
    first = func.min(TaskRow.id)
    queued = select(TaskRow.constraints, first, func.count()).where(TaskRow.status == "queued")
    grouped = queued.group_by(col(TaskRow.rank), col(TaskRow.constraints))
    return [TaskGroup(*row) for row in session.exec(grouped.order_by(col(TaskRow.rank), first))]


def busy_devices(session: Session) -> dict[str | None, int]:
    """The job that runs on each device."""
    running = select(TaskRow.device_key, TaskRow.job_id).where(TaskRow.status == "running")
    return dict(session.exec(running).all())


def busy_workers(session: Session) -> dict[str | None, int]:
    """The job that each worker runs. Another worker of the same device waits meanwhile."""
    running = select(TaskRow.worker_id, TaskRow.job_id).where(TaskRow.status == "running")
    return dict(session.exec(running).all())


def groups_open_to(session: Session, worker: WorkerRow) -> list[TaskGroup]:
    """Those from which the worker may claim now."""
    running = select(TaskRow.id).filter_by(status="running", device_key=worker.device_key)
    if session.exec(running).first() is not None:
        return []
    return [
        group
        for group in task_groups(session)
        if parse_constraints(group.constraints).admits(worker)
    ]


def offers(session: Session, order: Callable[[WorkerRow], Any]) -> Iterator[tuple[WorkerRow, int]]:
    """Idle workers, each with a task that it could claim. Those of the lowest `order` go first."""
    waiting = task_groups(session)
    if not waiting:
        return
    busy = select(TaskRow.device_key).where(TaskRow.status == "running")
    idle = known_workers(session, online(), col(WorkerRow.device_key).not_in(busy))
    index, told = WorkerIndex(sorted(idle, key=order)), set[str]()
    for group in waiting:
        constraints = parse_constraints(group.constraints)
        free = (each for each in index.suited_to(constraints) if each.id not in told)
        for worker in islice(filter(constraints.admits, free), group.length * _OFFERS_PER_TASK):
            told.add(worker.id)
            yield worker, group.first_id
