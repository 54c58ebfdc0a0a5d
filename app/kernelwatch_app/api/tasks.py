from kernelwatch.wire.workers import Heartbeat, Report
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db
from kernelwatch_app.api.plumbing.roles import Worker
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.jobs import accept_report, take_heartbeat

router = Router("workers")


@router.post("/tasks/{task_id}/heartbeat", status_code=204)
def renew_lease(
    caller: Worker, db: Db, settings: AppSettings, task_id: PathId, body: Heartbeat
) -> None:
    """409: the task was cancelled or taken over, and the worker must drop it."""
    take_heartbeat(db, caller, task_id, body, settings.lease_seconds)


@router.post("/tasks/{task_id}/report", status_code=204)
def report_task(caller: Worker, db: Db, task_id: PathId, body: Report) -> None:
    """Ends the task and stores its run, once however often it is sent."""
    with db.writing() as session:
        accept_report(session, caller, task_id, body)
