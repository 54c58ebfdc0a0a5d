"""A repository as the API shows it."""

from datetime import datetime
from typing import Literal

from sqlmodel import Session, col, select

from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.requests import Placement
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.jobs import JobRow, describe_job
from kernelwatch_app.projects import get_project
from kernelwatch_app.repositories.outcomes import measuring_problem
from kernelwatch_app.repositories.tables import ChosenCommitRow, CommitState, RepositoryRow

_LISTED_COMMITS = 20


class ChosenCommit(WireModel):
    sha: str
    subject: str | None
    state: CommitState
    """`failing`: it ran and gave no figure. `not_measured`: its job failed. `left_out`: no job
    could be made of it."""
    job_id: int | None
    error: str | None


class Repository(WireModel):
    id: int
    url: str
    project: str
    branch: str | None
    """Null until a poll has learnt the default branch."""
    tip: str | None
    poll_s: float
    history: int
    commits: Literal["newest", "every"]
    paths: list[str]
    testbeds: list[str]
    placement: Placement
    folder: str
    manifest: str | None
    source_paths: list[str]
    bisect_jobs: int
    enabled: bool
    polled_at: datetime | None
    next_poll_at: datetime | None
    error: str | None
    """Why the last poll failed, or the newest commit gave no figure."""
    warnings: list[str]
    recent_commits: list[ChosenCommit]
    """The last 20 that were chosen for measuring, newest first."""


class NewRepository(Repository):
    hook_secret: str
    """For the push hook. It is shown only this once."""


def visible_repository(session: Session, caller: Caller, repository_id: int) -> RepositoryRow:
    row = session.get(RepositoryRow, repository_id)
    if row is None or caller.project not in (None, row.project):
        raise NotFoundError("repository", repository_id)
    return row


def list_repositories(
    session: Session, project: str | None, paging: PageRequest
) -> Page[Repository]:
    return page_of(
        session,
        select(RepositoryRow).filter_by(project=project) if project else select(RepositoryRow),
        paging,
        lambda _, rows: [describe_repository(session, row) for row in rows],
        oldest_first=True,
    )


def describe_repository(session: Session, row: RepositoryRow) -> Repository:
    own = select(ChosenCommitRow).filter_by(repository_id=row.id)
    recent = session.exec(own.order_by(col(ChosenCommitRow.id).desc()).limit(_LISTED_COMMITS)).all()
    following = row.following
    return Repository(
        **following.model_dump(exclude={"branch"}),
        **row.model_dump(include={"id", "url", "project", "tip", "polled_at", "next_poll_at"}),
        branch=following.branch or row.branch,
        source_paths=sorted(following.sources),
        error=row.poll_error or measuring_problem(session, row),
        warnings=_warnings(session, row, [c.job_id for c in recent if c.state == "waiting"]),
        recent_commits=[ChosenCommit(**each.model_dump()) for each in recent],
    )


def _warnings(session: Session, row: RepositoryRow, waiting: list[int | None]) -> list[str]:
    warnings = []
    if row.branch and not get_project(session, row.project).is_main(row.branch):
        warnings.append(
            f"{row.branch} is not the main branch of the project {row.project}, so it raises no"
            " alerts: follow it in a project of its own"
        )
    oldest = session.get(JobRow, waiting[-1]) if waiting and waiting[-1] else None
    if oldest and (reason := describe_job(session, oldest).waiting_reason):
        warnings.append(f"job {oldest.id} is queued: {reason}")
    return warnings
