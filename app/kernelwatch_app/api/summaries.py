from typing import Annotated

from fastapi import Depends, Response

from kernelwatch.wire.fields import Name
from kernelwatch.wire.summaries import Summary
from kernelwatch_app import summaries
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.projects import get_project
from kernelwatch_app.summaries import Matrix, MatrixQuery, SummaryQuery

router = Router("projects")

Asked = Annotated[SummaryQuery, Depends()]


class SvgResponse(Response):
    media_type = "image/svg+xml"


@router.get("/projects/{name:path}/summary")
def get_summary(caller: Reader, db: Db, name: Name, asked: Asked) -> Summary:
    """How the main branch has fared: the levels now against those `days` ago."""
    caller.require_project(name)
    with db.reading(snapshot=True) as session:
        return summaries.read_summary(session, caller, get_project(session, name), asked)


@router.get("/projects/{name:path}/badge.svg", response_class=SvgResponse)
def get_badge(caller: Reader, db: Db, name: Name, asked: Asked) -> SvgResponse:
    """The summary's `change`, as an image that a page of any site may show."""
    badge = summaries.render_badge(get_summary(caller, db, name, asked), asked.days)
    return SvgResponse(badge, headers={"Cross-Origin-Resource-Policy": "cross-origin"})


@router.get("/projects/{name:path}/matrix")
def get_matrix(
    caller: Reader, db: Db, name: Name, asked: Annotated[MatrixQuery, Depends()]
) -> Matrix:
    """Kernels by shapes, on the main branch."""
    caller.require_project(name)
    with db.reading(snapshot=True) as session:
        return summaries.read_matrix(session, get_project(session, name), asked)
