from typing import Annotated

from fastapi import Depends

from kernelwatch_app.access.roles import Admin, Editor, Reader
from kernelwatch_app.foundation.pages import Page, Paging
from kernelwatch_app.foundation.routing import Db, PathId, feature_router
from kernelwatch_app.regressions import queries, rules, tidying
from kernelwatch_app.regressions.backlog import Backlog, backlog
from kernelwatch_app.regressions.describing import describe_regressions
from kernelwatch_app.regressions.replies import Regression, RegressionDetail, SeriesChanges
from kernelwatch_app.regressions.rules import Rule, RuleRequest
from kernelwatch_app.regressions.triage import BulkTriage, Triage, triage
from kernelwatch_app.results.lookup import get_run

router = feature_router("regressions")


@router.get("/regressions")
def list_regressions(
    caller: Reader, db: Db, paging: Paging, wanted: Annotated[queries.RegressionFilter, Depends()]
) -> Page[Regression]:
    with db.reading() as session:
        return queries.list_regressions(session, caller, wanted, paging)


@router.get("/regressions/{regression_id}")
def get_regression(caller: Reader, db: Db, regression_id: PathId) -> RegressionDetail:
    with db.reading() as session:
        return queries.regression_detail(session, caller, regression_id)


@router.patch("/regressions/{regression_id}")
def triage_regression(
    caller: Editor, db: Db, regression_id: PathId, body: Triage
) -> RegressionDetail:
    with db.writing() as session:
        row = queries.find_regression(session, caller, regression_id, for_update=True)
        triage(session, caller, row, body)
    return get_regression(caller, db, regression_id)


@router.post("/regressions/triage")
def triage_regressions(caller: Editor, db: Db, body: BulkTriage) -> Page[Regression]:
    """All of them or, if one is not found, none."""
    with db.writing() as session:
        ids = sorted(set(body.ids))
        rows = [queries.find_regression(session, caller, each, for_update=True) for each in ids]
        for row in rows:
            triage(session, caller, row, body)
    with db.reading() as session:
        return Page(items=describe_regressions(session, rows))


@router.get("/series/{series_id}/changes")
def list_changes(caller: Reader, db: Db, series_id: PathId) -> SeriesChanges:
    """The steps on the main line, improvements too, and the points that were measured again."""
    with db.reading() as session:
        return queries.series_changes(session, caller, series_id)


# Here and not beside the other routes of runs, because changes rest on a run's points.
@router.delete("/runs/{run_id}", status_code=204)
def delete_run(caller: Admin, db: Db, run_id: PathId) -> None:
    """Delete a run and its results, for good."""
    with db.writing() as session:
        tidying.delete_run(session, get_run(session, caller, run_id))


@router.get("/detection")
def get_backlog(_: Reader, db: Db) -> Backlog:
    with db.reading() as session:
        return backlog(session)


@router.get("/rules")
def list_rules(caller: Reader, db: Db, paging: Paging) -> Page[Rule]:
    with db.reading() as session:
        return rules.list_rules(session, caller, paging)


@router.post("/rules", status_code=201)
def create_rule(caller: Editor, db: Db, body: RuleRequest) -> Rule:
    """It applies from each series' next run."""
    with db.writing() as session:
        return rules.save_rule(session, caller, body)


@router.put("/rules/{rule_id}")
def replace_rule(caller: Editor, db: Db, rule_id: PathId, body: RuleRequest) -> Rule:
    with db.writing() as session:
        return rules.save_rule(session, caller, body, rule_id)


@router.delete("/rules/{rule_id}", status_code=204)
def delete_rule(caller: Editor, db: Db, rule_id: PathId) -> None:
    with db.writing() as session:
        session.delete(rules.find_rule(session, caller, rule_id))
