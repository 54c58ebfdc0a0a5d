from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.results import Source, read_source

router = Router("runs")


@router.get("/sources/{source_hash}")
def get_source(caller: Reader, db: Db, source_hash: str) -> Source:
    with db.reading() as session:
        return Source(hash=source_hash, text=read_source(session, source_hash, caller.project))
