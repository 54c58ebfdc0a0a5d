"""Testbeds as replies. A page takes the same few queries however many workers there are."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, get_args

from sqlmodel import Session, col, func, or_, select

from kernelwatch.wire.devices import Device
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.jobs import WorkerIndex, busy_workers, parse_constraints, task_groups
from kernelwatch_app.monitoring.replies import FleetWorker, Testbed, WorkerState
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import EnvironmentRow, RunRow
from kernelwatch_app.testbeds import TestbedRow, UnfitCardRow
from kernelwatch_app.workers import ModeChangeRow, WorkerRow


def list_testbeds(session: Session, paging: PageRequest, project: str | None) -> Page[Testbed]:
    """Workers are shared. The runs of other projects, and testbeds only posted to, are not."""
    runs = select(func.max(RunRow.id)).where(RunRow.testbed_id == TestbedRow.id)
    if project is not None:
        runs = runs.join(ProjectRow).where(ProjectRow.name == project)
    latest_run = runs.scalar_subquery()
    testbeds = select(TestbedRow, latest_run)
    if project is not None:
        testbeds = testbeds.where(or_(col(TestbedRow.model).is_not(None), latest_run.is_not(None)))
    return page_of(session, testbeds, paging, _describe, oldest_first=True)


def describe_worker(worker: WorkerRow, busy: dict[str | None, int]) -> FleetWorker:
    job_id = busy.get(worker.id) if worker.is_online else None
    states: dict[WorkerState, bool] = {
        "offline": not worker.is_online,
        "busy": job_id is not None,
        "paused": worker.paused,
        "unfit": bool(worker.problem),
        "idle": True,
    }
    return FleetWorker(
        id=worker.id,
        state=next(state for state, holds in states.items() if holds),
        host=worker.host,
        version=worker.version,
        device=Device.model_validate(worker.device),
        labels=worker.labels,
        allow_host_code=worker.allow_host_code,
        paused=worker.paused,
        problem=worker.problem,
        job_id=job_id,
        last_seen_at=worker.last_seen_at,
    )


def _describe(session: Session, rows: Sequence[tuple[TestbedRow, int | None]]) -> list[Testbed]:
    serving = _serving(session, [row.id for row, _ in rows])
    queued = _queued_tasks(session, [worker for own in serving.values() for worker in own])
    busy, notices = busy_workers(session), _notices(session)
    runs = _runs(session, [run_id for _, run_id in rows if run_id is not None])
    testbeds = []
    for row, run_id in rows:
        own = serving.get(row.id, [])
        shown = sorted((describe_worker(worker, busy) for worker in own), key=_by_activity)
        state = shown[0].state if shown else "offline"
        last_run_at, environment = runs.get(run_id, (None, own[-1].environment if own else {}))
        testbeds.append(
            Testbed(
                **vars(row),
                state=state,
                online=state != "offline",
                pooled=row.model is not None and row.device_uuid is None,
                queued_tasks=queued[row.id],
                workers=shown,
                environment=environment,
                last_run_at=last_run_at,
                notice=notices.get(row.name),
            )
        )
    return testbeds


def _serving(session: Session, testbed_ids: list[int]) -> dict[int, list[WorkerRow]]:
    """By testbed. The one that was heard from last comes last."""
    found = select(WorkerRow).where(col(WorkerRow.testbed_id).in_(testbed_ids))
    workers = session.exec(found.order_by(col(WorkerRow.last_seen_at))).all()
    # A restart leaves its predecessor's row for a moment.
    last = {(worker.testbed_id, worker.device_key): worker for worker in workers}
    serving = defaultdict(list)
    for worker in workers:
        if worker.is_online or last[worker.testbed_id, worker.device_key] is worker:
            serving[worker.testbed_id].append(worker)
    return serving


def _queued_tasks(session: Session, workers: list[WorkerRow]) -> Counter[int]:
    """How many each testbed could run."""
    index, counts = WorkerIndex(workers), Counter[int]()
    for group in task_groups(session):
        for testbed_id in {
            each.testbed_id for each in index.suited_to(parse_constraints(group.constraints))
        }:
            counts[testbed_id] += group.length
    return counts


def _by_activity(worker: FleetWorker) -> tuple[int, str, str]:
    return get_args(WorkerState).index(worker.state), worker.host, worker.id


def _runs(session: Session, ids: list[int]) -> dict[int | None, tuple[datetime, Any]]:
    found = select(RunRow.id, RunRow.started_at, EnvironmentRow.content).join(EnvironmentRow)
    rows = session.exec(found.where(col(RunRow.id).in_(ids)))
    return {run_id: (started_at, environment) for run_id, started_at, environment in rows}


def _notices(session: Session) -> dict[str, str]:
    ends = col(ModeChangeRow.from_testbed), col(ModeChangeRow.to_testbed)
    latest = select(func.max(ModeChangeRow.id)).group_by(*ends)
    changes = select(ModeChangeRow).where(col(ModeChangeRow.id).in_(latest))
    unfit = select(TestbedRow.name, UnfitCardRow).join(UnfitCardRow).filter_by(recovered=False)
    return {
        name: change.sentence
        for change in session.exec(changes.order_by(col(ModeChangeRow.id)))
        for name in (change.from_testbed, change.to_testbed)
    } | {name: card.sentence for name, card in session.exec(unfit)}
