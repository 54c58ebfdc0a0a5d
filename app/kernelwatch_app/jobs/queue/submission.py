"""A request becomes a job and its tasks. Nothing but rows is written, so nothing else can fail."""

from datetime import timedelta

from sqlmodel import Session, func, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Purpose
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.errors import ConflictError, ProblemError
from kernelwatch_app.jobs.lifecycle import tasks_of
from kernelwatch_app.jobs.placement.constraints import (
    Constraints,
    dump_constraints,
    parse_constraints,
)
from kernelwatch_app.jobs.queue.stored_requests import request_of, store_request
from kernelwatch_app.jobs.tables import JobRow, TaskRow
from kernelwatch_app.results import require_plausible_time
from kernelwatch_app.workers import QUEUE_TOPIC, known_workers
from kernelwatch_kernels.manifest.reading import read_manifest
from kernelwatch_kernels.planning import Requirements, requirements

_RANKS = {"high": 0, "normal": 1, "low": 2}
_EACH_QUEUE_S = 3600.0
_TITLE_CHARACTERS = 200


def purpose_of(request: JobRequest) -> Purpose:
    if request.purpose == "track" and request.against is not None:
        raise InvalidInputError("purpose", "a job with `against` enters no history; use `compare`")
    return request.purpose or ("track" if request.against is None else "compare")


def queue_job(
    session: Session,
    request: JobRequest,
    *,
    submitted_by: str,
    purpose: Purpose | None = None,
    needs: Requirements | None = None,
) -> JobRow:
    """Workers are woken when the caller commits. A bad request raises before anything is written.

    `needs` is for a caller that has validated the request already, outside its transaction.
    """
    needs = needs or requirements(request)
    # Its run would be refused, and only after the measuring.
    require_plausible_time("commit.time", request.commit.time if request.commit else None)
    job = JobRow(
        title=_title(request),
        project=request.project,
        purpose=purpose or purpose_of(request),
        request=store_request(session, request),
        submitted_by=submitted_by,
    )
    session.add(job)
    session.flush()
    constraints = Constraints(
        project=request.project,
        backends=tuple(sorted(needs.backends)),
        host_code=needs.host_code,
        selectors=tuple(sorted(set(request.testbeds))),
        # A measurement in another power mode could confirm nothing about this one.
        follows_gpu=job.purpose != "confirm",
    )
    alternatives, queue_s = [constraints], request.queue_s
    if request.placement == "each":
        alternatives, queue_s = (
            constraints.for_each_testbed(known_workers(session)),
            queue_s or _EACH_QUEUE_S,
        )
    session.add_all(
        TaskRow(
            job_id=job.id,
            rank=_RANKS[request.priority],
            constraints=dump_constraints(each),
            queue_s=queue_s,
            deadline=now() + timedelta(seconds=queue_s) if queue_s else None,
        )
        for each in alternatives
        for _ in range(needs.parts)
    )
    session.flush()
    signal_after_commit(session, QUEUE_TOPIC)
    return job


def request_to_retry(session: Session, job: JobRow) -> JobRequest:
    """The same again; but of a job on several testbeds, only what did not succeed, if any."""
    if job.finished_at is None:
        raise ConflictError(f"job {job.id} is still {job.status}; cancel it or wait for it first")
    request = request_of(session, job.id)
    if job.purpose == "confirm":
        request.purpose = "compare"
    tasks = tasks_of(session, job.id)
    undone = [parse_constraints(task.constraints) for task in tasks if task.status != "succeeded"]
    if 0 < len(undone) < len(tasks) and request.placement == "each":
        request.testbeds = list(dict.fromkeys(each.testbed or each.selectors[0] for each in undone))
    return request


def require_room(session: Session, most_queued: int) -> None:
    queued = session.exec(select(func.count()).where(TaskRow.status == "queued")).one()
    if queued >= most_queued:
        raise ProblemError(
            429,
            f"the queue is full, with {queued} tasks; wait, cancel some jobs,"
            " or raise KERNELWATCH_MAX_QUEUED_TASKS",
            headers={"Retry-After": "30"},
        )


def _title(request: JobRequest) -> str:
    kernels = request.kernels or list(dict.fromkeys(chosen.kernel for chosen in request.only))
    if request.manifest is not None and not kernels:
        manifest = read_manifest(request.manifest)
        kernels = [table.name for table in manifest.kernel] + [p.name for p in manifest.program]
    words = [f"suite {request.suite}" if request.suite else request.operation, ", ".join(kernels)]
    if len(request.shapes) == 1:
        words.append(describe_params(request.shapes[0]))
    elif request.shapes:
        words.append(f"({len(request.shapes)} shapes)")
    title = " ".join(filter(None, [*words, request.shape_set, request.dtype]))
    return title if len(title) <= _TITLE_CHARACTERS else f"{title[: _TITLE_CHARACTERS - 1]}…"
