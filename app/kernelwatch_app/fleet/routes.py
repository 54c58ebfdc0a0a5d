from kernelwatch.wire.fields import RequestModel
from kernelwatch_app.access.roles import Admin, Reader
from kernelwatch_app.fleet import overview
from kernelwatch_app.fleet.replies import FleetWorker, Testbed
from kernelwatch_app.foundation.pages import Page, Paging
from kernelwatch_app.foundation.routing import Db, PathId, feature_router
from kernelwatch_app.jobs.waiting import busy_devices
from kernelwatch_app.workers import control

router = feature_router("testbeds")


class WorkerEdit(RequestModel):
    paused: bool


@router.get("/testbeds")
def list_testbeds(caller: Reader, db: Db, paging: Paging) -> Page[Testbed]:
    with db.reading() as session:
        return overview.list_testbeds(session, paging, caller.project)


@router.post("/testbeds/{testbed_id}/retire", status_code=204)
def retire_testbed(_: Admin, db: Db, testbed_id: PathId) -> None:
    """Forget its workers, so that jobs for each testbed pass it over. Its results stay."""
    with db.writing() as session:
        control.retire(session, testbed_id)


@router.patch("/workers/{worker_id}")
def edit_worker(_: Admin, db: Db, worker_id: str, body: WorkerEdit) -> FleetWorker:
    """A paused worker finishes its task and takes no other, also after a restart."""
    with db.writing() as session:
        worker = control.set_paused(session, worker_id, body.paused)
        return overview.describe_worker(worker, busy_devices(session))
