from typing import Annotated

from fastapi import Depends

from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.projects import get_project
from kernelwatch_app.results import Ladder, LadderQuery, read_ladder

router = Router("series")


@router.get("/ladder")
def get_ladder(caller: Reader, db: Db, asked: Annotated[LadderQuery, Depends()]) -> Ladder:
    """The kernels of one operation beside each other, in one project and on one branch."""
    name = caller.project_filter(asked.project) or DEFAULT_PROJECT
    with db.reading() as session:
        return read_ladder(session, get_project(session, name), asked)
