"""The queue as a whole: what waits, which devices are taken, and who should be told."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlmodel import Session, col, func, select

from kernelwatch_app.jobs.roster import Roster
from kernelwatch_app.jobs.routing import parse_route
from kernelwatch_app.jobs.tables import TaskRow
from kernelwatch_app.workers import WorkerRow, known_workers, online

# More than one, so that a worker that died a moment ago delays nothing; but not a stampede.
_TOLD_FOR_EACH_TASK = 3


@dataclass(frozen=True)
class Lane:
    """The queued tasks that share a route and a priority."""

    route: str
    first_id: int
    length: int


def lanes(session: Session) -> list[Lane]:
    """The most urgent first."""
    first = func.min(TaskRow.id)
    queued = select(TaskRow.route, first, func.count()).where(TaskRow.status == "queued")
    grouped = queued.group_by(col(TaskRow.rank), col(TaskRow.route))
    return [Lane(*row) for row in session.exec(grouped.order_by(col(TaskRow.rank), first))]


def busy_devices(session: Session) -> dict[str | None, int]:
    """The job that runs on each device."""
    running = select(TaskRow.device_key, TaskRow.job_id).where(TaskRow.status == "running")
    return dict(session.exec(running).all())


def lanes_open_to(session: Session, worker: WorkerRow) -> list[Lane]:
    """Those from which the worker may claim now."""
    running = select(TaskRow.id).filter_by(status="running", device_key=worker.device_key)
    if session.exec(running).first() is not None:
        return []
    return [lane for lane in lanes(session) if parse_route(lane.route).admits(worker)]


def offers(session: Session, turn: Callable[[WorkerRow], Any]) -> Iterator[tuple[WorkerRow, int]]:
    """Idle workers, each with a task that it could claim. Those of the lowest `turn` go first."""
    waiting = lanes(session)
    if not waiting:
        return
    busy = select(TaskRow.device_key).where(TaskRow.status == "running")
    idle = known_workers(session, online(), col(WorkerRow.device_key).not_in(busy))
    roster, told = Roster(sorted(idle, key=turn)), set[str]()
    for lane in waiting:
        route = parse_route(lane.route)
        free = (each for each in roster.suited_to(route) if each.id not in told)
        for worker in islice(filter(route.admits, free), lane.length * _TOLD_FOR_EACH_TASK):
            told.add(worker.id)
            yield worker, lane.first_id
