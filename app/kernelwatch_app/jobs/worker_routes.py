"""What workers do with tasks."""

from fastapi import Request, Response

from kernelwatch.wire.workers import Assignment, Claim, Heartbeat, Poll, Report, Waiting
from kernelwatch_app.access.roles import Worker
from kernelwatch_app.foundation.routing import AppSettings, Db, PathId, feature_router
from kernelwatch_app.jobs import leases
from kernelwatch_app.jobs.dispatch import worker_topic
from kernelwatch_app.jobs.heartbeats import take_heartbeat
from kernelwatch_app.jobs.long_poll import long_poll
from kernelwatch_app.jobs.waiting import lanes_open_to
from kernelwatch_app.workers.presence import keep_online, own_worker

router = feature_router("workers")


@router.post("/workers/{worker_id}/poll")
async def poll_for_task(
    caller: Worker, db: Db, settings: AppSettings, request: Request, worker_id: str, body: Poll
) -> Waiting:
    """Shows that the worker lives, and waits until there is a task that it could claim."""
    has_arrived = False

    def look() -> tuple[int | None, bool]:
        nonlocal has_arrived
        with db.reading() as session:
            worker = own_worker(session, caller, worker_id)
            open_lanes = lanes_open_to(session, worker)
        if not has_arrived:
            has_arrived, was_online = True, worker.is_online
            keep_online(db, worker, settings.lease_seconds, body.wait_s)
            if not was_online:
                return look()
        return open_lanes[0].first_id if open_lanes else None, worker.left_at is not None

    task_id, _ = await long_poll(request, worker_topic(worker_id), look, any, wait_s=body.wait_s)
    return Waiting(task_id=task_id)


@router.post(
    "/workers/{worker_id}/claim",
    response_model=Assignment,
    # An earlier worker refuses a key that it does not know, so it sees only those that are in use.
    response_model_exclude_defaults=True,
    responses={204: {"description": "There is nothing to claim."}},
)
def claim_task(
    caller: Worker, db: Db, settings: AppSettings, worker_id: str, body: Claim
) -> Assignment | Response:
    with db.reading() as session:
        worker = own_worker(session, caller, worker_id)
    keep_online(db, worker, settings.lease_seconds)
    with db.writing() as session:
        assignment = leases.claim(session, worker, body.lease, settings.lease_seconds)
    return assignment or Response(status_code=204)


@router.delete("/workers/{worker_id}", status_code=204)
def leave_fleet(caller: Worker, db: Db, worker_id: str) -> None:
    """The worker stops on purpose. A task that it holds goes back to the queue."""
    with db.writing() as session:
        leases.leave(session, own_worker(session, caller, worker_id))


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
        leases.report(session, caller, task_id, body)
