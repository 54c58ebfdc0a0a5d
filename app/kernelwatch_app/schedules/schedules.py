"""Making, editing and listing schedules."""

from datetime import datetime
from typing import Self

from pydantic import Field, model_validator
from sqlmodel import Session, select

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.fields import Name, RequestModel, WireModel
from kernelwatch.wire.requests import JobRequest
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.ids import BodyId
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.jobs import purpose_of, request_of, visible_job
from kernelwatch_app.schedules.cron import next_firing
from kernelwatch_app.schedules.latest_code import age_of_code
from kernelwatch_app.schedules.tables import ScheduleRow
from kernelwatch_kernels.planning import requirements

# So that a job whose testbed is gone fails, and alerts, instead of waiting for ever.
_QUEUE_S = 3600.0


class ScheduleRequest(RequestModel):
    name: Name
    cron: Name
    """Five fields, as `0 3 * * *`, or `@hourly`, `@daily`, `@weekly` or `@monthly`."""
    timezone: Name = "UTC"
    enabled: bool = True
    job: JobRequest | None = None
    """Unless it gives a `placement`, it runs on each testbed that matches."""
    job_id: BodyId | None = None
    """In place of `job`: repeat that job's request."""
    follow: bool = True
    """A manifest gives way to later submissions of it. False: it is repeated as it is."""

    @model_validator(mode="after")
    def _one_job(self) -> Self:
        if (self.job is None) == (self.job_id is None):
            raise ValueError("give exactly one of job and job_id")
        return self


class ScheduleEdit(RequestModel):
    name: Name | None = None
    cron: Name | None = None
    timezone: Name | None = None
    enabled: bool | None = None
    follow: bool | None = None
    testbeds: list[Name] | None = Field(default=None, max_length=100)
    suite: Name | None = None
    """For a schedule that runs a suite."""


class Schedule(WireModel):
    id: int
    name: str
    project: str
    cron: str
    timezone: str
    enabled: bool
    target: str
    """The suite or operation, or `manifest`."""
    suite: str | None
    follow: bool
    """Its manifest, if it has one, gives way to later submissions."""
    testbeds: list[str]
    next_firing_at: datetime | None
    last_fired_at: datetime | None
    last_job_id: int | None
    error: str | None
    """Why its last job failed."""


def checked_job(
    session: Session, caller: Caller, body: ScheduleRequest
) -> tuple[JobRequest, datetime]:
    """The job to repeat, and when it was first submitted."""
    if body.job is None:
        job = visible_job(session, caller, body.job_id or 0)
        request, submitted_at = request_of(session, job.id), job.created_at
        request.placement = "each"
    else:
        request, submitted_at = body.job, now()
        if "placement" not in request.model_fields_set:
            request.placement = "each"
        if caller.project is not None and "project" not in request.model_fields_set:
            request.project = caller.project
    caller.require_project(request.project)
    if purpose_of(request) != "track":
        raise InvalidInputError("job", "a schedule adds to a history, so its job cannot compare")
    try:
        requirements(request)
    except InvalidInputError as error:
        raise InvalidInputError(f"job.{error.field}".rstrip("."), error.reason) from None
    request.backfill, request.queue_s = False, request.queue_s or _QUEUE_S
    if request.manifest is None:
        request.commit = None  # Or each run would be filed under an ever older commit.
    return request, submitted_at


def create_schedule(
    session: Session, body: ScheduleRequest, request: JobRequest, submitted_at: datetime
) -> Schedule:
    row = ScheduleRow(
        **body.model_dump(exclude={"job", "job_id"}),
        project=request.project,
        request=request.model_dump(mode="json"),
        code_at=age_of_code(session, request, submitted_at),
        next_firing_at=next_firing(body.cron, body.timezone, now()),
    )
    session.add(row)
    session.flush()
    return _describe(row)


def edit_schedule(row: ScheduleRow, edit: ScheduleEdit) -> Schedule:
    of_job = {"testbeds", "suite"}
    if edit.suite is not None and row.request["suite"] is None:
        raise InvalidInputError("suite", "this schedule runs no suite; add another for one")
    if changes := edit.model_dump(include=of_job, exclude_none=True):
        row.request = row.request | changes
        requirements(JobRequest.model_validate(row.request))
    row.sqlmodel_update(edit.model_dump(exclude=of_job, exclude_none=True))
    row.next_firing_at = next_firing(row.cron, row.timezone, now())
    return _describe(row)


def lock_schedule(session: Session, caller: Caller, schedule_id: int) -> ScheduleRow:
    row = session.get(ScheduleRow, schedule_id, with_for_update=True)
    if row is None or caller.project not in (None, row.project):
        raise NotFoundError("schedule", schedule_id)
    return row


def list_schedules(session: Session, project: str | None, paging: PageRequest) -> Page[Schedule]:
    found = select(ScheduleRow)
    if project is not None:
        found = found.where(ScheduleRow.project == project)
    return page_of(session, found, paging, lambda _, rows: map(_describe, rows), oldest_first=True)


def _describe(row: ScheduleRow) -> Schedule:
    return Schedule(
        **vars(row) | ({} if row.enabled else {"next_firing_at": None}),
        target=row.request["suite"] or row.request["operation"] or "manifest",
        suite=row.request["suite"],
        testbeds=row.request["testbeds"],
    )
