from kernelwatch_app import regressions
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.regressions import Backlog, SilentSeries, read_backlog

router = Router("regressions")


@router.get("/detection")
def get_backlog(_: Reader, db: Db) -> Backlog:
    with db.reading() as session:
        return read_backlog(session)


@router.get("/detection/silent-series")
def list_silent_series(
    caller: Reader, db: Db, paging: Paging, project: str | None = None
) -> Page[SilentSeries]:
    """Those that were measured regularly, and are overdue."""
    with db.reading() as session:
        return regressions.list_silent_series(session, caller, project, paging)


@router.delete("/detection/silent-series/{series_id}", status_code=204)
def stop_expecting_series(caller: Editor, db: Db, series_id: PathId) -> None:
    """Takes it off the list, and keeps its history. It is expected again once it is measured."""
    with db.writing() as session:
        regressions.stop_expecting(session, caller, series_id)
