"""A project exists from the first time that it is named."""

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import lock
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.problems import NotFoundError
from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.projects.replies import Project
from kernelwatch_app.projects.tables import ProjectRow

# Read afresh, since what was loaded before a lock was taken may be out of date.
_NAMED = (
    select(ProjectRow)
    .where(ProjectRow.name == bindparam("name"))
    .execution_options(populate_existing=True)
)


def find_project(session: Session, name: str) -> ProjectRow | None:
    return session.exec(_NAMED, params={"name": name}).first()


def get_project(session: Session, name: str) -> ProjectRow:
    project = find_project(session, name)
    if project is None:
        raise NotFoundError("project", repr(name))
    return project


def ensure_project(session: Session, name: str) -> ProjectRow:
    if project := find_project(session, name):
        return project
    insert_missing(session, ProjectRow, [{"name": name, "created_at": now()}])
    return session.exec(_NAMED, params={"name": name}).one()


def list_projects(session: Session, only: str | None, paging: PageRequest) -> Page[Project]:
    return page_of(
        session,
        select(ProjectRow) if only is None else select(ProjectRow).filter_by(name=only),
        col(ProjectRow.id),
        paging,
        lambda rows: [Project(**row.model_dump()) for row in rows],
        newest_first=False,
    )


def lock_project_named(session: Session, name: str) -> ProjectRow:
    """Every change to a project's histories takes this lock first, so that none can deadlock."""
    lock(session, f"project {name}")
    return ensure_project(session, name)


def lock_project(session: Session, project_id: int) -> ProjectRow:
    return lock_project_named(session, session.get_one(ProjectRow, project_id).name)
