"""A program that fails writes no figures, so only its history knows which series have failed."""

from sqlmodel import Session, col, select

from kernelwatch.wire.programs import GPU_ENERGY, PEAK_MEMORY, PROCESS_METHOD, WALL_TIME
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


def _is_whole_failure(result: Result) -> bool:
    return result.method == PROCESS_METHOD and (result.kernel, result.status) == (
        WALL_TIME,
        "error",
    )


def _failures(session: Session, failed: Result, project_id: int, testbed_id: int) -> list[Result]:
    if not _is_whole_failure(failed):
        return []
    of_program = select(SeriesRow).filter_by(
        project_id=project_id,
        testbed_id=testbed_id,
        operation=failed.operation,
        method=PROCESS_METHOD,
        deleted=False,
    )
    series = {
        each.id: each
        for each in session.exec(of_program)
        if each.params.items() >= failed.params.items()
        and each.kernel not in (GPU_ENERGY, PEAK_MEMORY)
    }
    working = (among(session, ResultRow.series_id, series), col(ResultRow.status).in_(TRENDED))
    on_main = select(ResultRow.run_id).where(*working, ResultRow.branch_key == MAIN_KEY)
    run_id = session.exec(on_main.order_by(col(ResultRow.position).desc()).limit(1)).first()
    ids = session.exec(select(ResultRow.series_id).where(*working, ResultRow.run_id == run_id))
    own = ("kernel", "params", "unit", "metric", "direction")
    return [failed.model_copy(update={name: getattr(series[i], name) for name in own}) for i in ids]
