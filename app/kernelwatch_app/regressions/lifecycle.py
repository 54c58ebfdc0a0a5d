"""Bring a regression's state and cause up to its changes, and say so on the channels."""

from collections.abc import Sequence
from typing import get_args

from sqlmodel import Session, col, select

from kernelwatch_app.alerts import Alert, follow_up, raise_alert
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.describing import describe_regressions
from kernelwatch_app.regressions.explanation import explain
from kernelwatch_app.regressions.replies import Cause, State
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow, TriageRow
from kernelwatch_app.results import ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

ACTIVE: tuple[State, ...] = ("open", "acknowledged")
_PREFIXES = {"opened": "", "reopened": "Reopened: ", "escalated": "Worse: "}


def refresh(session: Session, regression: RegressionRow) -> None:
    members = session.exec(
        select(ChangeRow, TestbedRow.name)
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .where(ChangeRow.regression_id == regression.id, ~col(SeriesRow.deleted))
    ).all()
    if not members:
        return
    changes = [change for change, _ in members]
    real = [change for change in changes if change.state != "withdrawn"]
    regression.cause = min((change.cause for change in real or changes), key=get_args(Cause).index)
    due = [
        (each, testbed) for each, testbed in members if each.alert_due and each.state == "standing"
    ]
    failures = [change for change in real if change.kind == "failure"]
    first_failure = any(change.kind == "failure" for change, _ in due) and all(
        change.alert_due for change in failures
    )
    for change in changes:
        change.alert_due = False

    stood = regression.standing
    regression.standing = any(change.state == "standing" for change in changes)
    if regression.standing and regression.closed_itself:
        _set_state(session, regression, "open", "Reopened: the change is there after all.")
        if due:
            regression.reopenings += 1
            follow_up(session, _alert(session, regression, "reopened"))
            first_failure = False
    elif stood and not regression.standing and regression.state in ACTIVE:
        note = _closing_note(session, real)
        _set_state(session, regression, "fixed" if real else "noise", note)
        follow_up(session, _alert(session, regression, "closed", note))
    if first_failure:
        # Whoever accepted a slowdown has not accepted a wrong result.
        if regression.state not in ACTIVE:
            _set_state(session, regression, "open", "Reopened: a kernel fails as well.")
        follow_up(session, _alert(session, regression, "escalated"))
    if due and regression.state in ACTIVE:
        _announce(session, regression, due)


def _announce(
    session: Session, regression: RegressionRow, due: list[tuple[ChangeRow, str]]
) -> None:
    """`due` has each change's testbed. A channel that has heard already hears nothing."""
    sizes: dict[str, float] = {}
    for change, testbed in due:
        sizes[testbed] = max(sizes.get(testbed, 0), change.size)
    alert = _alert(session, regression, "opened")
    raise_alert(session, alert, project=alert.content["regression"]["project"], sizes=sizes)


def _set_state(session: Session, regression: RegressionRow, state: State, note: str) -> None:
    regression.state, regression.closed_itself = state, state not in ACTIVE
    regression.closed_at = now() if regression.closed_itself else None
    session.add(TriageRow(regression_id=regression.id, state=state, note=note))


def _closing_note(session: Session, changes: Sequence[ChangeRow]) -> str:
    if not changes:
        return "Closed itself: the history no longer shows a change here."
    last = max(change.recovery_result_id or 0 for change in changes)
    sha = session.exec(
        select(RunRow.sha).where(RunRow.id == ResultRow.run_id, ResultRow.id == last)
    ).first()
    failures = all(change.kind == "failure" for change in changes)
    what = "the kernel works again" if failures else "the old level is back"
    return f"Closed itself: {what}{f' at {sha[:10]}' if sha else ''}."


def _alert(session: Session, row: RegressionRow, what: str, note: str | None = None) -> Alert:
    (regression,) = describe_regressions(session, [row])
    explanation = explain(session, regression)
    prefix = _PREFIXES.get(what, f"Closed as {row.state}: ")
    return Alert(
        event=f"regression.{what}",
        subject=f"regression {row.id}",
        title=prefix + regression.title,
        text=note or wording.opened_text(regression, explanation),
        path=f"/regressions/{row.id}",
        content={
            "regression": regression.model_dump(mode="json"),
            "explanation": explanation.model_dump(mode="json"),
        },
        round=row.reopenings if what in ("closed", "reopened") else 0,
    )
