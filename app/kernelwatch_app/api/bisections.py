from typing import Annotated

from fastapi import Query

from kernelwatch_app import bisections
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.bisections import Bisection
from kernelwatch_app.foundation.ids import LARGEST_ID
from kernelwatch_app.foundation.pages import Page

router = Router("bisections")


@router.get("/bisections")
def list_bisections(
    caller: Reader,
    db: Db,
    paging: Paging,
    project: str | None = None,
    repository_id: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
) -> Page[Bisection]:
    """The server's own searches for a regression's commit, the newest first."""
    with db.reading() as session:
        project = caller.project_filter(project)
        return bisections.list_bisections(session, project, repository_id, paging)
