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
