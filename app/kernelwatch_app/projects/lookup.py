"""A project exists from the first time that it is named."""

from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.projects.replies import Project
from kernelwatch_app.projects.tables import ProjectRow

PROJECT_LOCK: dict[str, Any] = {"of": ProjectRow, "key_share": True}
"""For `with_for_update`. It does not hold up a row that only refers to the project."""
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
        paging,
        lambda _, rows: [Project(**row.model_dump()) for row in rows],
        oldest_first=True,
    )


def lock_project_named(session: Session, name: str) -> ProjectRow:
    """Every change to a project's histories takes this lock first, so that none can deadlock."""
    ensure_project(session, name)
    return session.exec(_NAMED.with_for_update(**PROJECT_LOCK), params={"name": name}).one()


def lock_project(session: Session, project_id: int) -> ProjectRow:
    return lock_project_named(session, session.get_one(ProjectRow, project_id).name)
