"""A run, series or result by its id. To a token held to another project, it does not exist."""

from sqlmodel import Session

from kernelwatch.wire.requests import Selection
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.projects import ProjectRow, lock_project
from kernelwatch_app.results.tables import MergeRow, ResultRow, RunRow, SeriesKeyRow, SeriesRow


def get_run(session: Session, caller: Caller, run_id: int) -> RunRow:
    run = session.get(RunRow, run_id)
    if run is None or not _sees(session, caller, run.project_id):
        raise NotFoundError("run", run_id)
    return run


def get_series(session: Session, caller: Caller, series_id: int) -> SeriesRow:
    series = session.get(SeriesRow, series_id, populate_existing=True)
    if series is None or series.deleted or not _sees(session, caller, series.project_id):
        raise NotFoundError("series", series_id)
    return series


def follow_series(session: Session, caller: Caller, series_id: int) -> SeriesRow:
    """As `get_series`, for reading: a series that was merged leads to the one that took it in."""
    merge = session.get(MergeRow, series_id)
    return get_series(session, caller, merge.series_id if merge else series_id)


def measured_as(session: Session, result: ResultRow) -> Selection | None:
    """The names that it ran under, if its series has been renamed or merged."""
    key = session.get(SeriesKeyRow, result.alias) if result.alias else None
    return Selection(**key.name) if key and key.name and key.name["operation"] else None


def lock_series(session: Session, caller: Caller, series_id: int) -> SeriesRow:
    """As `get_series`, for a change: it is read again under its project's lock."""
    lock_project(session, get_series(session, caller, series_id).project_id)
    return get_series(session, caller, series_id)


def get_result(session: Session, caller: Caller, result_id: int) -> ResultRow:
    result = session.get(ResultRow, result_id, populate_existing=True)
    series = session.get(SeriesRow, result.series_id, populate_existing=True) if result else None
    if not result or not series or series.deleted or not _sees(session, caller, series.project_id):
        raise NotFoundError("result", result_id)
    return result


def lock_result(session: Session, caller: Caller, result_id: int) -> ResultRow:
    """As `get_result`, for a change: it is read again under its project's lock."""
    run = get_run(session, caller, get_result(session, caller, result_id).run_id)
    lock_project(session, run.project_id)
    return get_result(session, caller, result_id)


def _sees(session: Session, caller: Caller, project_id: int) -> bool:
    return caller.project is None or session.get_one(ProjectRow, project_id).name == caller.project
