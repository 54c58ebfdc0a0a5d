from kernelwatch_app import monitoring, workers
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Admin, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.monitoring import Testbed

router = Router("testbeds")


@router.get("/testbeds")
def list_testbeds(caller: Reader, db: Db, paging: Paging) -> Page[Testbed]:
    with db.reading() as session:
        return monitoring.list_testbeds(session, paging, caller.project)


@router.post("/testbeds/{testbed_id}/retire", status_code=204)
def retire_testbed(_: Admin, db: Db, testbed_id: PathId) -> None:
    """Forget its workers, so that jobs for each testbed pass it over. Its results stay."""
    with db.writing() as session:
        workers.retire_testbed(session, testbed_id)
