"""Start following a repository, change how, and stop."""

from sqlmodel import Session, col, delete, select

from kernelwatch.git_names import commit_link
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.access import Caller
from kernelwatch_app.alerts import new_signing_secret
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.jobs import cancel_job
from kernelwatch_app.projects import lock_project_named
from kernelwatch_app.repositories.polling import POLL_TOPIC
from kernelwatch_app.repositories.replies import visible_repository
from kernelwatch_app.repositories.requests import Following, RepositoryRequest
from kernelwatch_app.repositories.tables import ChosenCommitRow, RepositoryRow
from kernelwatch_kernels.manifest.reading import read_manifest

# A change to one of these may cure a commit that gave no figure, so such commits are tried again.
_JOB_SETTINGS = {"folder", "manifest", "sources", "testbeds", "placement", "history", "paths"}


def create_repository(session: Session, caller: Caller, body: RepositoryRequest) -> RepositoryRow:
    project = lock_project_named(session, caller.project_filter(body.project) or DEFAULT_PROJECT)
    same = select(RepositoryRow.id).filter_by(project=project.name, url=body.url)
    if known := session.exec(same).first():
        raise ConflictError(f"url: this project follows it already, as repository {known}")
    project.commit_url = project.commit_url or commit_link(body.url)
    row = RepositoryRow(
        project=project.name,
        url=body.url,
        settings=body.model_dump(exclude={"url", "project"}),
        # GitLab takes a signing token only in the form of Standard Webhooks.
        hook_secret=new_signing_secret(),
    )
    _check_manifest(row)
    poll_soon(session, row)
    session.add(row)
    session.flush()
    return row


def lock_repository(session: Session, caller: Caller, repository_id: int) -> RepositoryRow:
    session.get(RepositoryRow, repository_id, with_for_update=True)
    return visible_repository(session, caller, repository_id)


def edit_repository(session: Session, row: RepositoryRow, edit: Following) -> None:
    given = edit.model_dump(exclude_unset=True)
    if any(given[name] != row.settings.get(name) for name in given.keys() & _JOB_SETTINGS):
        _cancel_waiting(session, row)
        of_row = delete(ChosenCommitRow).filter_by(repository_id=row.id)
        session.exec(of_row.where(col(ChosenCommitRow.state) != "measured"))
        row.tip = None
    row.settings, row.version = row.settings | given, row.version + 1
    _check_manifest(row)
    poll_soon(session, row)


def poll_soon(session: Session, row: RepositoryRow) -> None:
    row.next_poll_at = now() if row.following.enabled else None
    signal_after_commit(session, POLL_TOPIC)


def stop_following(session: Session, row: RepositoryRow) -> None:
    """Its results stay."""
    _cancel_waiting(session, row)
    session.delete(row)


def _check_manifest(row: RepositoryRow) -> None:
    if (manifest := row.following.manifest) is not None:
        read_manifest(manifest)


def _cancel_waiting(session: Session, row: RepositoryRow) -> None:
    waiting = select(ChosenCommitRow.job_id).filter_by(repository_id=row.id, state="waiting")
    for job_id in filter(None, session.exec(waiting).all()):
        cancel_job(session, job_id)
