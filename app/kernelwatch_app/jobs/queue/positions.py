"""A queued task's place in line, and why it waits."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property

from sqlmodel import Session, col, select

from kernelwatch_app.jobs.placement.constraints import parse_constraints, testbeds_of
from kernelwatch_app.jobs.placement.worker_index import WorkerIndex
from kernelwatch_app.jobs.queue.contents import busy_devices
from kernelwatch_app.jobs.tables import TaskRow
from kernelwatch_app.workers import known_workers

_Place = tuple[int, int]
"""A task's rank and id, by which the queue is ordered."""


class QueuePositions:
    """The queue is read only if a task is asked about, and then once for a whole page of jobs."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._rivals: dict[str, list[list[_Place]]] = {}
        self._reasons: dict[str, str] = {}

    def position(self, task: TaskRow) -> int:
        """Only the tasks that compete for one of the same devices count."""
        if task.constraints not in self._rivals:
            self._rivals[task.constraints] = self._queues_competing_with(task.constraints)
        ahead = task.rank, task.id - 1
        return 1 + sum(bisect_right(queue, ahead) for queue in self._rivals[task.constraints])

    def reason(self, task: TaskRow) -> str:
        if task.constraints not in self._reasons:
            self._reasons[task.constraints] = self._reason_on(task.constraints)
        return self._reasons[task.constraints]

    @cached_property
    def _index(self) -> WorkerIndex:
        return WorkerIndex(known_workers(self._session))

    @cached_property
    def _busy(self) -> dict[str | None, int]:
        return busy_devices(self._session)

    @cached_property
    def _queues(self) -> dict[str, list[_Place]]:
        queued = select(TaskRow.constraints, TaskRow.rank, TaskRow.id).where(
            TaskRow.status == "queued"
        )
        in_order = queued.order_by(col(TaskRow.rank), col(TaskRow.id))
        queues = defaultdict(list)
        for constraints, rank, task_id in self._session.connection().execute(in_order).all():
            queues[constraints].append((rank, task_id))
        return queues

    @cached_property
    def _devices(self) -> dict[str, set[str]]:
        """For the constraints of each queued task, the devices that suit them."""
        return {
            constraints: {
                worker.device_key
                for worker in self._index.suited_to(parse_constraints(constraints))
            }
            for constraints in self._queues
        }

    def _queues_competing_with(self, own: str) -> list[list[_Place]]:
        devices = self._devices.get(own, set())
        return [
            queue
            for constraints, queue in self._queues.items()
            if constraints == own or not devices.isdisjoint(self._devices[constraints])
        ]

    def _reason_on(self, stored: str) -> str:
        constraints = parse_constraints(stored)
        suited = self._index.suited_to(constraints)
        if obstacle := constraints.obstacle(suited or self._index.workers):
            return obstacle
        admitted = list(filter(constraints.admits, suited))
        idle = [worker for worker in admitted if worker.device_key not in self._busy]
        if idle:
            return f"the idle worker on {testbeds_of(idle)} is about to start it"
        return f"another job is running on {testbeds_of(admitted)}"
