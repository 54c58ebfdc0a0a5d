from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Response

from kernelwatch.wire.series import History, Note, Series
from kernelwatch_app import regressions, results
from kernelwatch_app.api.plumbing.parameters import Cursor, Db, Limit
from kernelwatch_app.api.plumbing.roles import Admin, Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.regressions import SeriesChanges
from kernelwatch_app.results import (
    HistoryView,
    MergedSeries,
    MergeRequest,
    NoteRequest,
    SeriesEdit,
    SeriesPage,
    follow_series,
    get_series,
    history_csv,
    lock_series,
    read_history,
    summarize_one,
)

router = Router("series")


class CsvResponse(Response):
    media_type = "text/csv"


@router.get("/series")
def list_series(
    caller: Reader,
    db: Db,
    wanted: Annotated[results.SeriesFilter, Depends()],
    cursor: Cursor = None,
    limit: Limit = 100,
) -> SeriesPage:
    """By operation, then params, testbed and kernel."""
    wanted = replace(wanted, project=caller.project_filter(wanted.project))
    with db.reading() as session:
        return results.search_series(session, wanted, cursor, limit)


@router.get("/series/{series_id}", name="get_series")
def read_series(caller: Reader, db: Db, series_id: PathId, branch: str | None = None) -> Series:
    with db.reading() as session:
        return summarize_one(session, follow_series(session, caller, series_id).id, branch)


@router.get("/series/{series_id}/history")
def get_history(
    caller: Reader, db: Db, series_id: PathId, view: Annotated[HistoryView, Depends()]
) -> History:
    with db.reading() as session:
        return read_history(session, follow_series(session, caller, series_id), view)


@router.get("/series/{series_id}/history.csv", response_class=CsvResponse)
def get_history_csv(
    caller: Reader, db: Db, series_id: PathId, branch: str | None = None
) -> CsvResponse:
    """Every point, with every measure."""
    with db.reading() as session:
        text = history_csv(session, follow_series(session, caller, series_id), branch)
    attachment = f'attachment; filename="series-{series_id}.csv"'
    return CsvResponse(text, headers={"Content-Disposition": attachment})


@router.get("/series/{series_id}/breakdowns")
def get_breakdowns(
    caller: Reader, db: Db, series_id: PathId, branch: str | None = None
) -> results.StackedHistory:
    """A program's GPU time over its newest points, split among its costliest kernels."""
    with db.reading() as session:
        return results.stacked_history(session, get_series(session, caller, series_id), branch)


@router.patch("/series/{series_id}")
def edit_series(caller: Editor, db: Db, series_id: PathId, edit: SeriesEdit) -> Series:
    """Rename a series, or say which way is better. Results under its old name still join it."""
    with db.writing() as session:
        results.edit_series(session, lock_series(session, caller, series_id), edit)
        return summarize_one(session, series_id)


@router.post("/series/{series_id}/merge")
def merge_series(caller: Admin, db: Db, series_id: PathId, body: MergeRequest) -> Series:
    """Move this series' points and notes, and all its future results, into another."""
    with db.writing() as session:
        source = lock_series(session, caller, series_id)
        results.merge_into(session, source, get_series(session, caller, body.into))
        return summarize_one(session, body.into)


@router.get("/series/{series_id}/merged")
def list_merged_series(caller: Reader, db: Db, series_id: PathId) -> list[MergedSeries]:
    """The series that this one has taken in, by a merge or a rename."""
    with db.reading() as session:
        return results.list_merged(session, get_series(session, caller, series_id))


@router.delete("/series/{series_id}/merged/{merged_id}", status_code=204)
def undo_merge(caller: Admin, db: Db, series_id: PathId, merged_id: PathId) -> None:
    """Bring a merged series back, with its id and all that has arrived under its name."""
    with db.writing() as session:
        results.undo_merge(session, lock_series(session, caller, series_id), merged_id)


@router.delete("/series/{series_id}", status_code=204)
def delete_series(caller: Admin, db: Db, series_id: PathId) -> None:
    """Delete a series and its results, for good."""
    with db.writing() as session:
        results.delete_series(session, lock_series(session, caller, series_id))


@router.post("/series/{series_id}/notes", status_code=201)
def create_note(caller: Editor, db: Db, series_id: PathId, body: NoteRequest) -> Note:
    """A history carries its notes."""
    with db.writing() as session:
        series = get_series(session, caller, series_id)
        return results.add_note(session, series, body.result_id, body.text, caller.name)


@router.get("/series/{series_id}/changes", tags=["regressions"])
def list_changes(caller: Reader, db: Db, series_id: PathId) -> SeriesChanges:
    """The steps on the main line, improvements too, and the points that were measured again."""
    with db.reading() as session:
        return regressions.series_changes(session, caller, series_id)
