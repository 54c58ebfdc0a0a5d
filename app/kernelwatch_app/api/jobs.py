from typing import Annotated

from fastapi import Query, Request, Response
from sqlmodel import Session

from kernelwatch.wire.jobs import Job, JobStatus
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Purpose
from kernelwatch.wire.stored import StoredResult
from kernelwatch_app import jobs
from kernelwatch_app.access import Caller
from kernelwatch_app.api.plumbing.long_poll import long_poll
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db, IdempotencyKey, Paging
from kernelwatch_app.api.plumbing.roles import Reader, Submitter
from kernelwatch_app.api.plumbing.router import API_PREFIX, Router
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.idempotency import RequestKey, created_before, remember_created
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.jobs import (
    JobRow,
    purpose_of,
    queue_job,
    request_of,
    request_to_retry,
    require_room,
)
from kernelwatch_app.results import RunRow, results_page
from kernelwatch_kernels.planning import requirements

router = Router("jobs")

# A job's place in the queue and its reason for waiting change with no signal of its own.
_RECHECK_S = 2.0


@router.post("/jobs", status_code=202)
def submit_job(
    caller: Submitter,
    db: Db,
    settings: AppSettings,
    key: IdempotencyKey,
    body: JobRequest,
    response: Response,
) -> Job:
    """Accepted even if no worker can run it yet; `waiting_reason` then says why."""
    if caller.project is not None and "project" not in body.model_fields_set:
        body.project = caller.project
    return _accept(caller, db, settings, key, body, response)


@router.get("/jobs")
def list_jobs(
    caller: Reader,
    db: Db,
    paging: Paging,
    status: Annotated[list[JobStatus] | None, Query()] = None,
    project: str | None = None,
    purpose: Purpose | None = None,
) -> Page[Job]:
    """Newest first, without logs."""
    project = caller.project_filter(project)
    with db.reading() as session:
        return jobs.list_jobs(
            session, paging, statuses=status or (), project=project, purpose=purpose
        )


@router.get("/jobs/{job_id}")
async def get_job(
    caller: Reader,
    db: Db,
    request: Request,
    job_id: PathId,
    after: Annotated[str | None, Query(description="Wait until `version` is not this.")] = None,
    wait_s: Annotated[
        float, Query(ge=0, le=60, description="Without `after`: wait until the job has finished.")
    ] = 0,
) -> Job:
    return await long_poll(
        request,
        jobs.job_topic(job_id),
        lambda: _read(caller, db, job_id),
        lambda job: job.finished or after not in (None, job.version),
        wait_s=wait_s,
        recheck_s=_RECHECK_S,
    )


@router.get("/jobs/{job_id}/request")
def get_job_request(caller: Reader, db: Db, job_id: PathId) -> JobRequest:
    """As it was submitted, sources included."""
    with db.reading() as session:
        return request_of(session, jobs.visible_job(session, caller, job_id).id)


@router.get("/jobs/{job_id}/results")
def list_job_results(
    caller: Reader,
    db: Db,
    job_id: PathId,
    paging: Paging,
    samples: Annotated[bool, Query(description="Include each result's samples.")] = True,
) -> Page[StoredResult]:
    """Those of the tasks that have ended so far."""
    with db.reading() as session:
        job = jobs.visible_job(session, caller, job_id)
        return results_page(session, paging, RunRow.job_id == job.id, samples=samples)


@router.post("/jobs/{job_id}/cancel")
def cancel_job(caller: Submitter, db: Db, job_id: PathId) -> Job:
    """Tasks that have finished keep their results. Cancelling a finished job changes nothing."""
    with db.writing() as session:
        if jobs.visible_job(session, caller, job_id).purpose in ("track", "confirm"):
            caller.require_tracking()
        jobs.cancel_job(session, job_id)
    return _read(caller, db, job_id)


@router.post("/jobs/{job_id}/retry", status_code=202)
def retry_job(
    caller: Submitter,
    db: Db,
    settings: AppSettings,
    key: IdempotencyKey,
    job_id: PathId,
    response: Response,
) -> Job:
    """A new job with the same request. If only some testbeds succeeded, it goes to the others."""
    with db.reading() as session:
        again = request_to_retry(session, jobs.visible_job(session, caller, job_id))
    return _accept(caller, db, settings, key, again, response)


def _accept(
    caller: Caller,
    db: Database,
    settings: Settings,
    key: RequestKey | None,
    request: JobRequest,
    response: Response,
) -> Job:
    caller.require_project(request.project)
    if purpose_of(request) == "track":
        caller.require_tracking()
    needs = requirements(request)
    with db.writing() as session:
        if not (job_id := created_before(session, key)):
            require_room(session, settings.max_queued_tasks)
            job_id = queue_job(session, request, submitted_by=caller.name, needs=needs).id
            remember_created(session, key, job_id)
        return accepted_job(session, job_id, response)


def accepted_job(session: Session, job_id: int, response: Response) -> Job:
    """Call it before the commit: an error after it would look as if the job were refused."""
    response.headers["Location"] = f"{API_PREFIX}/jobs/{job_id}"
    return jobs.describe_job(session, session.get_one(JobRow, job_id))


def _read(caller: Caller, db: Database, job_id: int) -> Job:
    with db.reading() as session:
        return jobs.describe_job(session, jobs.visible_job(session, caller, job_id))
