"""Read, in bulk, all that judging needs of some series."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, col, select

from kernelwatch_app.detection import ConfirmationRow, Onset, Place, Span, read_windows
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions.decisions import Part, Terms
from kernelwatch_app.regressions.judging import Case
from kernelwatch_app.regressions.rules import policy_for
from kernelwatch_app.regressions.tables import BeliefRow, ChangeRow, RegressionRow, RuleRow
from kernelwatch_app.results import SeriesRow
from kernelwatch_app.testbeds import TestbedRow

_SIGNS = {"lower": 1, "higher": -1, None: 0}


@dataclass(frozen=True)
class StoredCase:
    """A case, and the rows that it was made of."""

    case: Case
    series: SeriesRow
    belief: BeliefRow | None
    changes: list[ChangeRow]


def read_cases(
    session: Session, series_ids: Collection[int], length: int, *, edited: bool
) -> list[StoredCase]:
    named = session.exec(
        select(SeriesRow, ProjectRow.name, TestbedRow.name, BeliefRow)
        .join(ProjectRow, col(ProjectRow.id) == SeriesRow.project_id)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .outerjoin(BeliefRow, col(BeliefRow.series_id) == SeriesRow.id)
        .where(among(session, SeriesRow.id, series_ids), ~col(SeriesRow.deleted))
    ).all()
    judged = {series.id: belief.judged_run_id if belief else 0 for series, _, _, belief in named}
    windows = read_windows(session, judged, length)
    changes: dict[int | None, list[ChangeRow]] = defaultdict(list)
    claims: dict[int, int] = {}
    for change, claimed_at in session.exec(
        select(ChangeRow, RegressionRow.claimed_at_run_id)
        .outerjoin(RegressionRow, col(RegressionRow.id) == ChangeRow.regression_id)
        .where(among(session, ChangeRow.series_id, series_ids))
    ):
        changes[change.series_id].append(change)
        if claimed_at is not None:
            claims[change.id] = claimed_at
    confirmations: dict[int | None, dict[int, ConfirmationRow]] = defaultdict(dict)
    for each in session.exec(
        select(ConfirmationRow).where(among(session, ConfirmationRow.series_id, series_ids))
    ):
        confirmations[each.series_id][each.result_id] = each
    rules, moment = session.exec(select(RuleRow).order_by(col(RuleRow.id))).all(), now()

    cases = []
    for series, project, testbed, belief in named:
        policy = policy_for(rules, series, project, testbed, moment)
        case = Case(
            window=windows[series.id],
            terms=Terms(_SIGNS[series.direction], policy.least_effect, policy.muted),
            known=belief.known if belief else None,
            since=Place(*belief.since) if belief and belief.since else None,
            parts=tuple(_part_of(change) for change in changes[series.id] if change.worse),
            judged_run_id=judged[series.id],
            card_factors=belief.card_factors if belief else {},
            claims=claims,
            confirmations=confirmations[series.id],
            edited=edited,
        )
        cases.append(StoredCase(case, series, belief, changes[series.id]))
    return cases


def _part_of(row: ChangeRow) -> Part:
    span = Span.from_json(row.span)
    return Part(
        id=row.id,
        kind=row.kind,
        onset=Onset(
            row.before_result_id, row.after_result_id, span, row.cause, row.confirmed, row.gradual
        ),
        before=row.before,
        after=row.after,
        noise=row.noise,
        due=row.alert_due,
        told=row.told_size is not None,
        state=row.state,
        recovery_result_id=row.recovery_result_id,
    )
