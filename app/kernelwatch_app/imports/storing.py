"""Stores a file's runs, each of them once however often it is uploaded."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sqlmodel import Session, col, or_, select, update

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.errors import ConflictError
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.imports.duplicates import StoredCopies, fingerprint_of
from kernelwatch_app.imports.records import delete_import
from kernelwatch_app.imports.tables import ImportedRunRow, ImportRow
from kernelwatch_app.projects import ensure_project
from kernelwatch_app.results import RunRow, ingest_run


@dataclass
class _Progress:
    record: ImportRow
    project: str | None
    added: list[int] = field(default_factory=list)
    repeated: list[int] = field(default_factory=list)
    """The stored runs that the file holds too."""
    latest: dict[object, RunRow] = field(default_factory=dict)
    """The newest run of each history in the file so far."""


def store_import(
    database: Database,
    record: ImportRow,
    project: str | None,
    batches: Iterable[list[Run]],
    replaced_id: int | None,
) -> list[int]:
    """The ids of the runs that are new. Each batch is a transaction, so others write in between.

    If a run is refused, those before it are taken out again. If the database goes away they stay
    under an unfinished record, and the next upload takes them over.
    """
    progress = _Progress(record, project)
    try:
        for runs in batches:
            with database.writing() as session:
                _store(session, runs, progress)
    except InvalidInputError:
        if progress.added or progress.repeated:
            delete_import(database, record.id)
        raise
    with database.writing() as session:
        _own_record(session, progress).finished = True
        _take_over(session, progress, replaced_id)
    if replaced_id is not None:
        delete_import(database, replaced_id)
    return progress.added


def _take_over(session: Session, progress: _Progress, replaced_id: int | None) -> None:
    """The runs that the file repeats of an unfinished import, or of the one that it replaces.

    They keep their notes and exclusions. An unfinished import that is left with none is closed
    and not deleted, since its upload may still be under way.
    """
    record, owner = progress.record, col(ImportedRunRow.import_id)
    unfinished = select(ImportRow.id).where(~col(ImportRow.finished))
    taken = (
        or_(owner == replaced_id, owner.in_(unfinished)),
        among(session, ImportedRunRow.run_id, progress.repeated),
    )
    owners = session.exec(select(ImportedRunRow.import_id).where(*taken).distinct()).all()
    session.exec(update(ImportedRunRow).where(*taken).values(import_id=record.id))
    same_file = (col(ImportRow.filename) == record.filename) & (
        col(ImportRow.project_id) == record.project_id
    )
    emptied = update(ImportRow).where(
        ~col(ImportRow.finished),
        or_(among(session, ImportRow.id, owners), same_file),
        ~select(ImportedRunRow).where(owner == ImportRow.id).exists(),
    )
    session.exec(emptied.values(finished=True))


def _own_record(session: Session, progress: _Progress) -> ImportRow:
    lock(session, "imports")
    record = progress.record
    if not (progress.added or progress.repeated):
        if progress.project is not None:
            record.project_id = ensure_project(session, progress.project).id
        session.add(record)
        session.flush()
    if stored := session.get(ImportRow, record.id):
        return stored
    raise ConflictError(f"import {record.id} was undone while it was being stored")


def _store(session: Session, runs: list[Run], progress: _Progress) -> None:
    import_id = _own_record(session, progress).id
    fingerprints = list(map(fingerprint_of, runs))
    stored = StoredCopies(session, runs, fingerprints)
    added, repeated = [], []
    for run, fingerprint in zip(runs, fingerprints, strict=True):
        commit, names_branch = run.commit, bool(run.commit and run.commit.branch)
        if run.backfill and commit and commit.branch is None:
            # A history names no branch because it has only one.
            commit.branch = ensure_project(session, run.project).main_branches[0]
        suite = next((result.operation for result in run.results), None)
        history = (run.project, run.testbed, commit and commit.branch, suite)
        copies = stored.of(run, fingerprint, names_branch=names_branch)
        repeated += [row.id for row in copies]
        if copies:
            run.results = stored.missing(run, copies)
            run.started_at = copies[0].started_at
        if run.results:
            after = progress.latest.get(history) if run.backfill else None
            copies.append(ingest_run(session, run, fingerprint=fingerprint, after=after))
            stored.add(copies[-1])
            added.append(copies[-1].id)
        progress.latest[history] = copies[0]
    insert_rows(session, ImportedRunRow, [{"run_id": id_, "import_id": import_id} for id_ in added])
    progress.added += added
    progress.repeated += repeated
