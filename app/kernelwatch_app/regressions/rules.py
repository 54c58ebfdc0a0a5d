"""Rules by pattern: a series' least effect, and how long it is muted."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AwareDatetime, Field, model_validator
from sqlmodel import Session, col, select

from kernelwatch.wire.fields import KernelName, Line, Name, RequestModel
from kernelwatch_app.access import Caller
from kernelwatch_app.alerts import matches
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions.tables import ChangeRow, RuleRow
from kernelwatch_app.results import SeriesRow, queue_for_detection
from kernelwatch_app.stats.changepoints import LEAST_EFFECT
from kernelwatch_app.testbeds import TestbedRow

_NAMED = (
    table_of(SeriesRow)
    .select()
    .with_only_columns(
        *table_of(SeriesRow).c["operation", "kernel", "metric", "params"],
        col(ProjectRow.name).label("project"),
        col(TestbedRow.name).label("testbed"),
    )
    .where(col(ProjectRow.id) == SeriesRow.project_id, col(TestbedRow.id) == SeriesRow.testbed_id)
)


def _storable(moment: datetime) -> datetime:
    if not 1970 < moment.year < 9999:
        raise ValueError("must lie between the years 1971 and 9998")
    return moment


class RuleRequest(RequestModel):
    """In a pattern, `*` stands for any text."""

    project: Name = "*"
    testbed: Name = "*"
    operation: Name = "*"
    kernel: KernelName = "*"
    """The kernel's name, alone or after its operation, as `gemv/mine`."""
    params: Line = "*"
    """Terms that must all hold, as `dtype=f16 m=40*`."""
    metric: Name = "*"
    least_effect: float | None = Field(default=None, ge=0.001, le=1000)
    """0.05 passes over changes under 5%."""
    muted_until: Annotated[AwareDatetime, AfterValidator(_storable)] | None = None
    note: Line = ""

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.least_effect is None and self.muted_until is None:
            raise ValueError("give least_effect, muted_until or both")
        return self


class Rule(RuleRequest):
    id: int
    series_count: int
    """How many series it matches now. A rule that matches none is probably misspelt."""


@dataclass(frozen=True)
class Policy:
    least_effect: float
    muted: bool


def policy_for(
    rules: Sequence[RuleRow], series: SeriesRow, project: str, testbed: str, moment: datetime
) -> Policy:
    """`rules` is oldest first. Of those that set a least effect, the newest counts."""
    matching = [rule for rule in rules if _applies(rule, series, project, testbed)]
    effects = [rule.least_effect for rule in matching if rule.least_effect is not None]
    return Policy(
        least_effect=effects[-1] if effects else LEAST_EFFECT,
        muted=any(rule.muted_until and rule.muted_until > moment for rule in matching),
    )


def _applies(rule: RuleRow, series: Any, project: str, testbed: str) -> bool:
    """`series` has the names of a SeriesRow."""
    # Only for a pattern with a slash, or `gemv*` would take in every kernel of that operation.
    prefixed = "/" in rule.kernel and matches(f"{series.operation}/{series.kernel}", rule.kernel)
    return (
        matches(project, rule.project)
        and matches(testbed, rule.testbed)
        and matches(series.operation or "", rule.operation)
        and (prefixed or matches(series.kernel, rule.kernel))
        and matches(series.metric, rule.metric)
        and all(
            any(matches(term, pattern) for term in _terms(series.params))
            for pattern in rule.params.replace(",", " ").split()
        )
    )


def _terms(params: dict[str, Any]) -> list[str]:
    return [f"{name}={value}" for name, value in params.items()] or [""]


def _describe(session: Session, rules: Sequence[RuleRow]) -> list[Rule]:
    named = _NAMED.where(~col(SeriesRow.deleted), col(SeriesRow.default_branch_key).is_not(None))
    series = session.connection().execute(named).all() if rules else []
    return [
        Rule(
            **rule.model_dump(),
            series_count=sum(_applies(rule, each, each.project, each.testbed) for each in series),
        )
        for rule in rules
    ]


def _judge_open_changes_again(session: Session) -> None:
    """So that a title stops naming a muted series at once, and not at its next run."""
    standing = select(ChangeRow.series_id).where(ChangeRow.worse, ChangeRow.state == "standing")
    queue_for_detection(session, [each for each in session.exec(standing) if each])


def delete_rule(session: Session, caller: Caller, rule_id: int) -> None:
    row = find_rule(session, caller, rule_id)
    session.delete(row)
    if row.muted_until:
        _judge_open_changes_again(session)


def list_rules(session: Session, caller: Caller, paging: PageRequest) -> Page[Rule]:
    found = select(RuleRow)
    if caller.project is not None:
        found = found.where(RuleRow.project == caller.project)
    return page_of(session, found, paging, _describe, oldest_first=True)


def save_rule(
    session: Session, caller: Caller, request: RuleRequest, rule_id: int | None = None
) -> Rule:
    if request.project == "*" and caller.project is not None:
        request.project = caller.project
    caller.require_project(request.project)
    row = (
        RuleRow(**request.model_dump()) if rule_id is None else find_rule(session, caller, rule_id)
    )
    if row.muted_until or request.muted_until:
        _judge_open_changes_again(session)
    row.sqlmodel_update(request.model_dump())
    session.add(row)
    session.flush()
    return _describe(session, [row])[0]


def find_rule(session: Session, caller: Caller, rule_id: int) -> RuleRow:
    row = session.get(RuleRow, rule_id)
    if row is None or caller.project not in (None, row.project):
        raise NotFoundError("rule", rule_id)
    return row
