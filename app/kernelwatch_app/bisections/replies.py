"""A bisection as the API shows it."""

from sqlmodel import Session, col, select

from kernelwatch.comparison.bisecting import CommitVerdict
from kernelwatch.wire.fields import WireModel
from kernelwatch_app.bisections.tables import BisectionRow, State
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import RegressionRow


class BisectionStep(WireModel):
    sha: str
    subject: str | None
    job_id: int | None = None
    verdict: CommitVerdict | None = None
    """Null while its job is unfinished."""
    change: float | None = None
    """Against the good end."""


class Bisection(WireModel):
    regression_id: int
    repository_id: int | None
    state: State
    """`recording`: the commits on either side are being measured for the history. `narrowed`:
    several suspects remain."""
    steps: list[BisectionStep]
    suspects: list[str]
    """Once the search is over: the commits that may be the first bad one, oldest first."""
    summary: str | None


def list_bisections(
    session: Session, project: str | None, repository_id: int | None, paging: PageRequest
) -> Page[Bisection]:
    found = select(BisectionRow)
    if repository_id is not None:
        found = found.where(BisectionRow.repository_id == repository_id)
    if project is not None:
        own = select(RegressionRow.id).join(ProjectRow).where(ProjectRow.name == project)
        found = found.where(col(BisectionRow.regression_id).in_(own))
    return page_of(
        session, found, paging, lambda _, rows: [Bisection(**row.model_dump()) for row in rows]
    )
