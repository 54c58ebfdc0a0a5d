"""A project exists from the first time that it is named."""

from sqlmodel import Session, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.projects.tables import ProjectRow


def find_project(session: Session, name: str) -> ProjectRow | None:
    return session.exec(select(ProjectRow).where(ProjectRow.name == name)).first()


def ensure_project(session: Session, name: str) -> ProjectRow:
    if project := find_project(session, name):
        return project
    insert_missing(session, ProjectRow, [{"name": name, "created_at": now()}])
    return session.exec(select(ProjectRow).where(ProjectRow.name == name)).one()
