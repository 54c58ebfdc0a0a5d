from functools import partial

from kernelwatch.comparison.side_by_side import side_by_side
from kernelwatch.wire.comparisons import SideBySide
from kernelwatch_app import results
from kernelwatch_app.api.plumbing.parameters import Db
from kernelwatch_app.api.plumbing.roles import Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.results import (
    ExclusionRequest,
    ResultDetail,
    ResultRow,
    describe_run,
    get_result,
    lock_result,
    neighbours,
    read_sources,
    results_where,
)

router = Router("runs")


@router.get("/results/{result_id}", name="get_result")
def read_result(caller: Reader, db: Db, result_id: PathId) -> ResultDetail:
    """A result with all its evidence. `build.files` has the hashes of its sources."""
    with db.reading() as session:
        row = get_result(session, caller, result_id)
        previous_id, next_id = neighbours(session, row.id)
        run = results.describe_run(session, row.run_id)
        for result in results_where(session, ResultRow.id == row.id):
            return ResultDetail(
                **vars(result),
                run=run,
                previous_id=previous_id,
                next_id=next_id,
                measured_as=results.measured_as(session, row),
            )
    raise NotFoundError("result", result_id)


@router.put("/results/{result_id}/exclusion", status_code=204)
def exclude_result(caller: Editor, db: Db, result_id: PathId, body: ExclusionRequest) -> None:
    """Leave a point out of its trend. It stays on the chart, marked."""
    with db.writing() as session:
        results.set_excluded(session, lock_result(session, caller, result_id), body.reason)


@router.delete("/results/{result_id}/exclusion", status_code=204)
def restore_result(caller: Editor, db: Db, result_id: PathId) -> None:
    with db.writing() as session:
        results.set_excluded(session, lock_result(session, caller, result_id), None)


@router.get("/results/{result_id}/beside/{base_id}", tags=["compare"])
def get_side_by_side(caller: Reader, db: Db, result_id: PathId, base_id: PathId) -> SideBySide:
    """Any two results: their figures, and how their launch, environment and source differ."""
    with db.reading() as session:
        rows = [get_result(session, caller, each) for each in (base_id, result_id)]
        before, after = (
            results_where(session, ResultRow.id == r.id, samples=False)[0] for r in rows
        )
        old, new = (describe_run(session, row.run_id).environment for row in rows)
        return side_by_side(before, after, old, new, partial(read_sources, session))
