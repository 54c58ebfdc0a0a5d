from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.regressions import Backlog, read_backlog

router = Router("regressions")


@router.get("/detection")
def get_backlog(_: Reader, db: Db) -> Backlog:
    with db.reading() as session:
        return read_backlog(session)
