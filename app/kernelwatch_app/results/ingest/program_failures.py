"""A program that fails writes no figures, so only its history knows which series have failed."""

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from kernelwatch.wire.programs import (
    GPU_ENERGY,
    GPU_TIME,
    PEAK_MEMORY,
    PROCESS_METHOD,
    TRACE_METHOD,
    WALL_TIME,
)
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, SeriesRow


def spread_failures(session: Session, run: Run, project_id: int, testbed_id: int) -> None:
    """Turns such a failure into one for each series that the program gave when it last worked."""
    if any(map(_is_whole_failure, run.results)):
        run.results = [
            each
            for result in run.results
            for each in _failures(session, result, project_id, testbed_id) or [result]
        ]


def fail_lost_traces(session: Session, run: Run, project_id: int, testbed_id: int) -> None:
    """A skipped point raises no alert, so a program could leave the GPU, or its trace, unheard."""
    for at, result in enumerate(run.results):
        if (result.method, result.kernel, result.status) != (TRACE_METHOD, GPU_TIME, "skipped"):
            continue
        totals = _series_of_program(result, project_id, testbed_id).filter_by(kernel=GPU_TIME)
        ids = [each.id for each in session.exec(totals) if each.params == result.params]
        working = select(ResultRow.id).where(
            among(session, ResultRow.series_id, ids), col(ResultRow.status).in_(TRENDED)
        )
        if session.exec(working.where(ResultRow.branch_key == MAIN_KEY).limit(1)).first():
            message = f"it has had a GPU time, but here {result.message or 'it was skipped'}"
            lost = {"status": "error", "fault": "exception", "message": message}
            run.results[at] = result.model_copy(update=lost)


def _series_of_program(
    result: Result, project_id: int, testbed_id: int
) -> SelectOfScalar[SeriesRow]:
    """Those that are measured by the same method as `result`."""
    return select(SeriesRow).filter_by(
        project_id=project_id,
        testbed_id=testbed_id,
        operation=result.operation,
        method=result.method,
        deleted=False,
    )


def _is_whole_failure(result: Result) -> bool:
    return result.method == PROCESS_METHOD and (result.kernel, result.status) == (
        WALL_TIME,
        "error",
    )


def _failures(session: Session, failed: Result, project_id: int, testbed_id: int) -> list[Result]:
    if not _is_whole_failure(failed):
        return []
    series = {
        each.id: each
        for each in session.exec(_series_of_program(failed, project_id, testbed_id))
        if each.params.items() >= failed.params.items()
        and each.kernel not in (GPU_ENERGY, PEAK_MEMORY)
    }
    working = (among(session, ResultRow.series_id, series), col(ResultRow.status).in_(TRENDED))
    on_main = select(ResultRow.run_id).where(*working, ResultRow.branch_key == MAIN_KEY)
    run_id = session.exec(on_main.order_by(col(ResultRow.position).desc()).limit(1)).first()
    ids = session.exec(select(ResultRow.series_id).where(*working, ResultRow.run_id == run_id))
    own = ("kernel", "params", "unit", "metric", "direction")
    return [failed.model_copy(update={name: getattr(series[i], name) for name in own}) for i in ids]
