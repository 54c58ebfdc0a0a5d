from typing import Annotated

from fastapi import Depends

from kernelwatch_app import regressions
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.regressions import (
    BulkTriage,
    Regression,
    RegressionDetail,
    RegressionMerge,
    Split,
    Triage,
    apply_triage,
    describe_regressions,
)

router = Router("regressions")


@router.get("/regressions")
def list_regressions(
    caller: Reader,
    db: Db,
    paging: Paging,
    wanted: Annotated[regressions.RegressionFilter, Depends()],
) -> Page[Regression]:
    with db.reading() as session:
        return regressions.list_regressions(session, caller, wanted, paging)


@router.get("/regressions/{regression_id}")
def get_regression(caller: Reader, db: Db, regression_id: PathId) -> RegressionDetail:
    with db.reading() as session:
        return regressions.regression_detail(session, caller, regression_id)


@router.patch("/regressions/{regression_id}")
def triage_regression(
    caller: Editor, db: Db, regression_id: PathId, body: Triage
) -> RegressionDetail:
    with db.writing() as session:
        row = regressions.find_regression(session, caller, regression_id, for_update=True)
        apply_triage(session, caller, row, body)
    return get_regression(caller, db, regression_id)


@router.post("/regressions/{regression_id}/split", status_code=201)
def split_regression(
    caller: Editor, db: Db, regression_id: PathId, body: Split
) -> RegressionDetail:
    """Moves some of its changes to a new regression, which is the reply."""
    with db.writing() as session:
        row = regressions.find_regression(session, caller, regression_id, for_update=True)
        new_id = regressions.split_regression(session, caller, row, body)
    return get_regression(caller, db, new_id)


@router.post("/regressions/{regression_id}/merge")
def merge_regression(
    caller: Editor, db: Db, regression_id: PathId, body: RegressionMerge
) -> RegressionDetail:
    """Moves all its changes and its triage into another. Its id leads there from then on."""
    with db.writing() as session:
        rows = {
            each: regressions.find_regression(session, caller, each, for_update=True)
            for each in sorted({regression_id, body.into})
        }
        regressions.merge_regression(session, caller, rows[regression_id], rows[body.into])
    return get_regression(caller, db, body.into)


@router.post("/regressions/triage")
def triage_regressions(caller: Editor, db: Db, body: BulkTriage) -> Page[Regression]:
    """All of them or, if one is not found, none."""
    with db.writing() as session:
        ids = sorted(set(body.ids))
        rows = [regressions.find_regression(session, caller, each, for_update=True) for each in ids]
        for row in rows:
            apply_triage(session, caller, row, body)
    with db.reading() as session:
        return Page(items=describe_regressions(session, rows))
