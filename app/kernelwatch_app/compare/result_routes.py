from functools import partial

from kernelwatch_app.access.roles import Reader
from kernelwatch_app.compare.side_by_side import SideBySide, side_by_side
from kernelwatch_app.foundation.routing import Db, PathId, feature_router
from kernelwatch_app.results.lookup import get_result
from kernelwatch_app.results.reading import results_where
from kernelwatch_app.results.runs import describe_run
from kernelwatch_app.results.sources import read_sources
from kernelwatch_app.results.tables import ResultRow

router = feature_router("compare")


@router.get("/results/{result_id}/beside/{base_id}")
def get_side_by_side(caller: Reader, db: Db, result_id: PathId, base_id: PathId) -> SideBySide:
    """Any two results: their figures, and how their launch, environment and source differ."""
    with db.reading() as session:
        rows = [get_result(session, caller, each) for each in (base_id, result_id)]
        before, after = (
            results_where(session, ResultRow.id == r.id, samples=False)[0] for r in rows
        )
        old, new = (describe_run(session, row.run_id).environment for row in rows)
        return side_by_side(before, after, old, new, partial(read_sources, session))
