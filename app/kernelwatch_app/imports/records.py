"""Each import is a record of the runs that it added, by which it is listed and undone."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import func
from sqlmodel import Session, col, delete, select

from kernelwatch.wire.fields import WireModel
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.errors import NotFoundError, ProblemError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.imports.tables import ImportedRunRow, ImportRow
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import delete_runs
from kernelwatch_app.results import RunRow, forget_unused_commit

_RUNS_IN_A_TRANSACTION = 100

_WITH_PROJECT = select(ImportRow, ProjectRow.name).outerjoin_from(ImportRow, ProjectRow)


class Import(WireModel):
    id: int
    project: str | None
    """Null for a file that holds several."""
    filename: str
    format: str
    testbeds: list[str]
    author: str
    created_at: datetime
    finished: bool
    """False while it is being stored, and if the server stopped midway."""
    run_count: int
    """The runs that it added and that are still stored."""


def _described(session: Session, rows: Sequence[tuple[ImportRow, str | None]]) -> list[Import]:
    counted = select(ImportedRunRow.import_id, func.count()).group_by(col(ImportedRunRow.import_id))
    listed = among(session, ImportedRunRow.import_id, [row.id for row, _ in rows])
    counts = dict(session.exec(counted.where(listed)).all())
    return [
        Import(**row.model_dump(), project=project, run_count=counts.get(row.id, 0))
        for row, project in rows
    ]


def list_imports(session: Session, project: str | None, paging: PageRequest) -> Page[Import]:
    found = _WITH_PROJECT if project is None else _WITH_PROJECT.where(ProjectRow.name == project)
    return page_of(session, found, paging, _described)


def get_import(session: Session, caller: Caller, import_id: int) -> Import:
    found = session.exec(_WITH_PROJECT.where(ImportRow.id == import_id)).first()
    if found is None or caller.project not in (None, found[1]):
        raise NotFoundError("import", import_id)
    return _described(session, [found])[0]


def require_may_undo(database: Database, caller: Caller, import_id: int) -> None:
    with database.reading() as session:
        author = get_import(session, caller, import_id).author
    if caller.role != "admin" and caller.name != author:
        raise ProblemError(403, f"import {import_id} can be undone by an admin, or by {author!r}")


def undo_import(database: Database, caller: Caller, import_id: int) -> None:
    require_may_undo(database, caller, import_id)
    delete_import(database, import_id)


def delete_import(database: Database, import_id: int) -> None:
    """The newest runs go first. The record goes last, so that an interrupted undo can go on."""
    own = select(RunRow).join_from(RunRow, ImportedRunRow).filter_by(import_id=import_id)
    batch = own.order_by(col(RunRow.id).desc()).limit(_RUNS_IN_A_TRANSACTION)
    while True:
        with database.writing() as session:
            lock(session, "imports")
            runs = session.exec(batch).all()
            commits = {(run.project_id, run.sha) for run in runs if run.sha}
            delete_runs(session, runs)
            for project_id, sha in commits:
                forget_unused_commit(session, project_id, sha)
            if len(runs) < _RUNS_IN_A_TRANSACTION:
                session.exec(delete(ImportRow).where(col(ImportRow.id) == import_id))
                return
