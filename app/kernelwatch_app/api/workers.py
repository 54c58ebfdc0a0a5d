from fastapi import Depends, Request, Response

from kernelwatch.wire.fields import RequestModel
from kernelwatch.wire.workers import Assignment, Claim, Poll, Registration, Waiting, Welcome
from kernelwatch_app import jobs
from kernelwatch_app.api.plumbing.long_poll import long_poll
from kernelwatch_app.api.plumbing.parameters import AppSettings, Db
from kernelwatch_app.api.plumbing.roles import Admin, Worker
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.jobs import busy_workers, groups_open_to, worker_topic
from kernelwatch_app.monitoring import FleetWorker, describe_worker
from kernelwatch_app.workers import keep_online, own_worker, register, require_protocol, set_paused

router = Router("workers")


async def _known_protocol(_: Worker, request: Request) -> None:
    """Before the body is validated: that of a later version may have any shape."""
    body = await request.json()
    if isinstance(body, dict) and isinstance(body.get("protocol"), int):
        require_protocol(body["protocol"])


@router.post("/workers", dependencies=[Depends(_known_protocol)])
def register_worker(caller: Worker, db: Db, settings: AppSettings, body: Registration) -> Welcome:
    """409 is final: the worker is too new, or the testbed belongs to another model."""
    require_protocol(body.protocol)
    with db.writing() as session:
        return register(session, caller, body, settings.lease_seconds)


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
            open_groups = groups_open_to(session, worker)
        if not has_arrived:
            has_arrived, was_online = True, worker.is_online
            keep_online(db, worker, settings.lease_seconds, body.wait_s)
            if not was_online:
                return look()
        return open_groups[0].first_id if open_groups else None, worker.left_at is not None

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
        assignment = jobs.claim_task(session, worker, body.lease, settings.lease_seconds)
    return assignment or Response(status_code=204)


@router.delete("/workers/{worker_id}", status_code=204)
def leave_fleet(caller: Worker, db: Db, worker_id: str) -> None:
    """The worker stops on purpose. A task that it holds goes back to the queue."""
    with db.writing() as session:
        jobs.leave_fleet(session, own_worker(session, caller, worker_id))


class WorkerEdit(RequestModel):
    paused: bool


@router.patch("/workers/{worker_id}", tags=["testbeds"])
def edit_worker(_: Admin, db: Db, worker_id: str, body: WorkerEdit) -> FleetWorker:
    """A paused worker finishes its task and takes no other, also after a restart."""
    with db.writing() as session:
        worker = set_paused(session, worker_id, body.paused)
        return describe_worker(worker, busy_workers(session))
