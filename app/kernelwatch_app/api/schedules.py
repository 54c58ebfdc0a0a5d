from fastapi import Response

from kernelwatch.wire.jobs import Job
from kernelwatch_app import schedules
from kernelwatch_app.api.jobs import accepted_job
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db, IdempotencyKey, Paging
from kernelwatch_app.api.plumbing.roles import Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.idempotency import created_before, remember_created
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.jobs import require_room
from kernelwatch_app.schedules import Schedule, ScheduleEdit, ScheduleRequest, fire

router = Router("schedules")


@router.get("/schedules")
def list_schedules(
    caller: Reader, db: Db, paging: Paging, project: str | None = None
) -> Page[Schedule]:
    with db.reading() as session:
        return schedules.list_schedules(session, caller.project_filter(project), paging)


@router.post("/schedules", status_code=201)
def create_schedule(caller: Editor, db: Db, body: ScheduleRequest) -> Schedule:
    with db.reading() as session:
        request, submitted_at = schedules.checked_job(session, caller, body)
    with db.writing() as session:
        return schedules.create_schedule(session, body, request, submitted_at)


@router.patch("/schedules/{schedule_id}")
def edit_schedule(caller: Editor, db: Db, schedule_id: PathId, body: ScheduleEdit) -> Schedule:
    with db.writing() as session:
        return schedules.edit_schedule(schedules.lock_schedule(session, caller, schedule_id), body)


@router.delete("/schedules/{schedule_id}", status_code=204)
def delete_schedule(caller: Editor, db: Db, schedule_id: PathId) -> None:
    with db.writing() as session:
        session.delete(schedules.lock_schedule(session, caller, schedule_id))


@router.post("/schedules/{schedule_id}/run", status_code=202)
def run_schedule(
    caller: Editor,
    db: Db,
    settings: AppSettings,
    key: IdempotencyKey,
    schedule_id: PathId,
    response: Response,
) -> Job:
    """Queue its job now. The next firing stays as it is."""
    with db.writing() as session:
        schedule = schedules.lock_schedule(session, caller, schedule_id)
        if not (job_id := created_before(session, key)):
            require_room(session, settings.max_queued_tasks)
            job_id = fire(session, schedule).id
            remember_created(session, key, job_id)
        return accepted_job(session, job_id, response)
