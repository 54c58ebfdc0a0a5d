from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Response

from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch.wire.series import History, Note, Series
from kernelwatch_app.access.roles import Admin, Editor, Reader
from kernelwatch_app.foundation.pages import Cursor, Limit
from kernelwatch_app.foundation.routing import Db, PathId, feature_router
from kernelwatch_app.projects.lookup import get_project, lock_project
from kernelwatch_app.results import notes, removal, renaming, search
from kernelwatch_app.results.edits import KernelRename, MergeRequest, NoteRequest, SeriesEdit
from kernelwatch_app.results.facets import facets
from kernelwatch_app.results.history import HistoryView, read_history
from kernelwatch_app.results.history_csv import history_csv
from kernelwatch_app.results.lookup import get_series, lock_series
from kernelwatch_app.results.replies import Facets, Renamed, SeriesPage
from kernelwatch_app.results.summaries import summarize_one

router = feature_router("series")


class CsvResponse(Response):
    media_type = "text/csv"


@router.get("/series")
def list_series(
    caller: Reader,
    db: Db,
    wanted: Annotated[search.SeriesFilter, Depends()],
    cursor: Cursor = None,
    limit: Limit = 100,
) -> SeriesPage:
    """By operation, then params, testbed and kernel."""
    wanted = replace(wanted, project=caller.project_filter(wanted.project))
    with db.reading() as session:
        return search.search_series(session, wanted, cursor, limit)


@router.get("/facets")
def get_facets(
    caller: Reader, db: Db, project: str | None = None, operation: str | None = None
) -> Facets:
    """`project` narrows all but the projects, and `operation` the testbeds and metrics."""
    with db.reading() as session:
        return facets(session, caller, project, operation)


@router.get("/series/{series_id}", name="get_series")
def read_series(caller: Reader, db: Db, series_id: PathId, branch: str | None = None) -> Series:
    with db.reading() as session:
        return summarize_one(session, get_series(session, caller, series_id).id, branch)


@router.get("/series/{series_id}/history")
def get_history(
    caller: Reader, db: Db, series_id: PathId, view: Annotated[HistoryView, Depends()]
) -> History:
    with db.reading() as session:
        return read_history(session, get_series(session, caller, series_id), view)


@router.get("/series/{series_id}/history.csv", response_class=CsvResponse)
def get_history_csv(
    caller: Reader, db: Db, series_id: PathId, branch: str | None = None
) -> CsvResponse:
    """Every point, with every measure."""
    with db.reading() as session:
        text = history_csv(session, get_series(session, caller, series_id), branch)
    attachment = f'attachment; filename="series-{series_id}.csv"'
    return CsvResponse(text, headers={"Content-Disposition": attachment})


@router.patch("/series/{series_id}")
def edit_series(caller: Editor, db: Db, series_id: PathId, edit: SeriesEdit) -> Series:
    """Rename a series, or say which way is better. Results under its old name still join it."""
    with db.writing() as session:
        renaming.edit_series(session, lock_series(session, caller, series_id), edit)
        return summarize_one(session, series_id)


@router.post("/series/{series_id}/merge")
def merge_series(caller: Admin, db: Db, series_id: PathId, body: MergeRequest) -> Series:
    """Move this series' points and notes, and all its future results, into another. For good."""
    with db.writing() as session:
        source = lock_series(session, caller, series_id)
        renaming.merge_into(session, source, get_series(session, caller, body.into))
        return summarize_one(session, body.into)


@router.post("/kernels/rename")
def rename_kernel(caller: Admin, db: Db, body: KernelRename) -> Renamed:
    """Rename every series of a kernel, and merge each with any that has the new name."""
    name = caller.project_filter(body.project) or DEFAULT_PROJECT
    with db.writing() as session:
        project = lock_project(session, get_project(session, name).id)
        ids = renaming.rename_kernel(session, project.id, body.operation, body.kernel, body.to)
    return Renamed(series_ids=ids)


@router.delete("/series/{series_id}", status_code=204)
def delete_series(caller: Admin, db: Db, series_id: PathId) -> None:
    """Delete a series and its results, for good."""
    with db.writing() as session:
        removal.delete_series(session, lock_series(session, caller, series_id))


@router.post("/series/{series_id}/notes", status_code=201)
def create_note(caller: Editor, db: Db, series_id: PathId, body: NoteRequest) -> Note:
    """A history carries its notes."""
    with db.writing() as session:
        series = get_series(session, caller, series_id)
        return notes.add_note(session, series, body.result_id, body.text, caller.name)


@router.delete("/notes/{note_id}", status_code=204)
def delete_note(caller: Editor, db: Db, note_id: PathId) -> None:
    with db.writing() as session:
        notes.delete_note(session, caller, note_id)
