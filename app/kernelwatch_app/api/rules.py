from kernelwatch_app import regressions
from kernelwatch_app.api.plumbing.parameters import Db, Paging
from kernelwatch_app.api.plumbing.roles import Editor, Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_app.foundation.ids import PathId
from kernelwatch_app.foundation.pages import Page
from kernelwatch_app.regressions import Rule, RuleRequest

router = Router("regressions")


@router.get("/rules")
def list_rules(caller: Reader, db: Db, paging: Paging) -> Page[Rule]:
    with db.reading() as session:
        return regressions.list_rules(session, caller, paging)


@router.post("/rules", status_code=201)
def create_rule(caller: Editor, db: Db, body: RuleRequest) -> Rule:
    """It applies from each series' next run."""
    with db.writing() as session:
        return regressions.save_rule(session, caller, body)


@router.put("/rules/{rule_id}")
def replace_rule(caller: Editor, db: Db, rule_id: PathId, body: RuleRequest) -> Rule:
    with db.writing() as session:
        return regressions.save_rule(session, caller, body, rule_id)


@router.delete("/rules/{rule_id}", status_code=204)
def delete_rule(caller: Editor, db: Db, rule_id: PathId) -> None:
    with db.writing() as session:
        regressions.delete_rule(session, caller, rule_id)
