"""Mappings that are saved for a project, each used again for files with the same header."""

from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, delete, select

from kernelwatch.wire.fields import Name, RequestModel, WireModel
from kernelwatch.wire.mappings import TableMapping
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.imports.tables import MappingRow
from kernelwatch_app.projects import ProjectRow, lock_project_named

MAX_MAPPINGS = 200

_WITH_PROJECT = select(MappingRow, ProjectRow.name).join_from(MappingRow, ProjectRow)


class SaveMapping(RequestModel):
    project: Name | None = None
    mapping: TableMapping


class SavedMapping(WireModel):
    id: int
    project: str
    mapping: TableMapping
    author: str
    saved_at: datetime


def _described(row: MappingRow, project: str) -> SavedMapping:
    mapping = TableMapping.model_validate(row.content)
    return SavedMapping(
        id=row.id, project=project, mapping=mapping, author=row.author, saved_at=row.saved_at
    )


def save_mapping(session: Session, caller: Caller, request: SaveMapping) -> SavedMapping:
    """It takes the place of the one with the same header."""
    project = lock_project_named(session, caller.project_filter(request.project) or DEFAULT_PROJECT)
    own, header = col(MappingRow.project_id) == project.id, request.mapping.header
    session.exec(delete(MappingRow).where(own, col(MappingRow.header) == header))
    if session.exec(select(func.count()).where(own)).one() >= MAX_MAPPINGS:
        raise ConflictError(f"this project has {MAX_MAPPINGS} saved mappings: forget one first")
    content = request.mapping.without_examples().model_dump(exclude_defaults=True)
    row = MappingRow(project_id=project.id, header=header, content=content, author=caller.name)
    session.add(row)
    session.flush()
    return _described(row, project.name)


def mappings_of(session: Session, project: str) -> list[TableMapping]:
    found = session.exec(_WITH_PROJECT.where(ProjectRow.name == project))
    return [TableMapping.model_validate(row.content) for row, _ in found]


def list_mappings(session: Session, project: str | None, paging: PageRequest) -> Page[SavedMapping]:
    found = _WITH_PROJECT if project is None else _WITH_PROJECT.where(ProjectRow.name == project)
    return page_of(session, found, paging, lambda _, rows: [_described(*row) for row in rows])


def forget_mapping(session: Session, caller: Caller, mapping_id: int) -> None:
    found = session.exec(_WITH_PROJECT.where(MappingRow.id == mapping_id)).first()
    if found is None or caller.project not in (None, found[1]):
        raise NotFoundError("mapping", mapping_id)
    session.delete(found[0])
