"""Bring a regression's state and cause up to its changes, and say so on the channels."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from kernelwatch_app.alerts.outbox import Alert, follow_up, raise_alert
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.explanation import explain
from kernelwatch_app.regressions.points import Cause
from kernelwatch_app.regressions.reading import describe_regressions
from kernelwatch_app.regressions.replies import State
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow, TriageRow
from kernelwatch_app.results.tables import ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

ACTIVE: tuple[State, ...] = ("open", "acknowledged")
_CAUSES: tuple[Cause, ...] = ("code", "environment", "unknown")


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
    regression.cause = min((change.cause for change in real or changes), key=_CAUSES.index)
    sizes: dict[str, float] = {}
    for change, testbed in members:
        if change.alert_due and change.state == "standing":
            sizes[testbed] = max(sizes.get(testbed, 0), change.gravity)
        change.alert_due = False

    standing = any(change.state == "standing" for change in changes)
    if standing and regression.closed_itself:
        _set_state(session, regression, "open", "Reopened: the change is there after all.")
        if not regression.reopened:
            regression.reopened = True
            follow_up(session, _alert(session, regression, "reopened"))
    elif not standing and regression.state in ACTIVE:
        note = _closing_note(session, real)
        _set_state(session, regression, "fixed" if real else "noise", note)
        follow_up(session, _alert(session, regression, "closed", note))
    if sizes and regression.state in ACTIVE:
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
    prefix = {"opened": "", "reopened": "Reopened: "}.get(what, f"Closed as {row.state}: ")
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
        # A change that flickers is announced as closed twice at most.
        round=int(what == "closed" and row.reopened),
    )
