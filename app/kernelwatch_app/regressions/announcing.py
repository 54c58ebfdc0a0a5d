"""Bring a regression's state up to its changes, and tell each channel what concerns it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import get_args

from sqlalchemy import func
from sqlmodel import Session, col, select

from kernelwatch_app.alerts import ANY_SIZE, Alert, Listener, follow_up, listeners, send_to
from kernelwatch_app.detection import Cause
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import signal_after_commit
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions import wording
from kernelwatch_app.regressions.bursts import is_one_burst
from kernelwatch_app.regressions.decisions import Event, Member, next_state
from kernelwatch_app.regressions.describing import describe_regressions
from kernelwatch_app.regressions.explanation import explain
from kernelwatch_app.regressions.holding import hold_until
from kernelwatch_app.regressions.replies import ACTIVE, State
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow, TriageRow
from kernelwatch_app.results import DETECTION_TOPIC, ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

Placed = Sequence[tuple[ChangeRow, str]]
"""Changes, each with the name of its testbed."""

_PREFIXES = {
    "opened": "",
    "reopened": "Reopened: ",
    "escalated": "Worse: ",
    "worsened": "Worse: ",
    "bisected": "Bisected: ",
}
Totals = dict[int | None, float]
"""By series: the sum of its standing changes, in whatever regression."""


def refresh(session: Session, regression: RegressionRow) -> None:
    rows = session.exec(
        select(ChangeRow, TestbedRow.name, SeriesRow, ResultRow.status)
        .join(SeriesRow, col(SeriesRow.id) == ChangeRow.series_id)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .join(ResultRow, col(ResultRow.id) == ChangeRow.after_result_id)
        .where(ChangeRow.regression_id == regression.id, ~col(SeriesRow.deleted))
    ).all()
    placed = [(change, testbed) for change, testbed, _, _ in rows]
    regression.stale = False
    if not placed:
        return
    changes = [change for change, _ in placed]
    real = [change for change in changes if change.state != "withdrawn"]
    if regression.cause is None:
        regression.held_until = hold_until(session, regression.id)
    regression.cause = min((change.cause for change in real or changes), key=get_args(Cause).index)
    if regression.held_until and regression.held_until > now():
        regression.stale = True
        return
    state, event = next_state(
        regression.state,
        [_member(change, series, status) for change, _, series, status in rows],
        closed_itself=regression.closed_itself,
        stood=regression.standing,
        in_burst=is_one_burst(session, regression.project_id, changes),
    )
    regression.standing = any(change.state == "standing" for change in changes)
    note = _closing_note(session, real) if event == "closed" else _reopening_note(regression)
    if state != regression.state:
        _set_state(session, regression, state, note)
    if event not in (None, "opened", "closed"):
        regression.follow_ups += 1
    _tell(session, regression, placed, event, note)
    _mark_told(changes, announced=event is not None)


def _member(change: ChangeRow, series: SeriesRow, status: str) -> Member:
    return Member(
        kind=change.kind,
        state=change.state,
        size=change.size,
        told_size=change.told_size,
        due=change.alert_due,
        kernel=(series.operation, series.kernel, series.metric),
        incorrect=status == "incorrect",
    )


def _mark_told(changes: Sequence[ChangeRow], *, announced: bool) -> None:
    """One that joined with no message counts as told, but at no more than the size that was."""
    told = max((each.told_size or 0.0 for each in changes if each.kind == "level"), default=0.0)
    for change in changes:
        if announced and change.state == "standing" and not change.muted:
            change.told_size = change.size
        elif change.alert_due and change.told_size is None:
            change.told_size = min(change.size, told) if change.kind == "level" else change.size
        change.alert_due = False


def announce_bisection(session: Session, regression_id: int, note: str, *, narrowed: bool) -> None:
    """It ends the hold. Only those who were told before that get a message of their own."""
    row = session.get_one(RegressionRow, regression_id)
    session.add(TriageRow(regression_id=row.id, state=row.state, note=note))
    row.held_until = now()
    signal_after_commit(session, DETECTION_TOPIC)
    if narrowed:
        follow_up(session, _alert(session, row, "bisected", (), note))


def _tell(
    session: Session, row: RegressionRow, placed: Placed, event: Event | None, note: str
) -> None:
    project = session.get_one(ProjectRow, row.project_id).name
    subjects = [_subject(each) for each in (row.id, *(row.heard_as or ()))]
    alike: dict[tuple[Event, tuple[int, ...]], list[int]] = defaultdict(list)
    totals = _totals(session, placed)
    for listener in listeners(session, project, subjects):
        if message := _message_for(listener, row.state, placed, totals, event):
            alike[message].append(listener.channel_id)
    for (told, change_ids), channel_ids in alike.items():
        send_to(session, _alert(session, row, told, change_ids, note), channel_ids)


def _totals(session: Session, placed: Placed) -> Totals:
    """So that steps which are each under a channel's least effect cannot add up in silence."""
    of_series = among(session, ChangeRow.series_id, {each.series_id or 0 for each, _ in placed})
    standing = (of_series, col(ChangeRow.worse), col(ChangeRow.state) == "standing")
    totals = select(ChangeRow.series_id, func.sum(ChangeRow.size)).where(*standing)
    return dict(session.execute(totals.group_by(col(ChangeRow.series_id))).all())


def _message_for(
    listener: Listener, state: State, placed: Placed, totals: Totals, event: Event | None
) -> tuple[Event, tuple[int, ...]] | None:
    """The event as this channel gets it, and the changes that the message is about."""
    of_its_testbeds = [each for each, testbed in placed if listener.wants(testbed, ANY_SIZE)]
    current = [
        each
        for each, testbed in placed
        if each.state == "standing"
        and not each.muted
        and listener.wants(testbed, totals[each.series_id])
    ]
    is_due = any(each.alert_due for each in current)
    if not listener.has_heard:
        return ("opened", _ids(current)) if is_due and state in ACTIVE else None
    if event == "closed":
        return event, _ids(of_its_testbeds or [each for each, _ in placed])
    return (event, _ids(current)) if event and is_due else None


def _ids(changes: list[ChangeRow]) -> tuple[int, ...]:
    return tuple(each.id for each in changes)


def _subject(regression_id: int) -> str:
    return f"regression {regression_id}"


def _set_state(session: Session, regression: RegressionRow, state: State, note: str) -> None:
    regression.state, regression.closed_itself = state, state not in ACTIVE
    regression.closed_at = now() if regression.closed_itself else None
    regression.claimed_at_run_id = None
    session.add(TriageRow(regression_id=regression.id, state=state, note=note))


def _reopening_note(regression: RegressionRow) -> str:
    """Why it would reopen from its present state. Empty if it is open."""
    if regression.state in ACTIVE:
        return ""
    if regression.closed_itself:
        return "Reopened: the change is there after all."
    if regression.state == "fixed":
        return "Reopened: it was marked fixed, and later runs still show it."
    return f"Reopened: it has spread or grown since it was marked {regression.state}."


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


def _alert(
    session: Session, row: RegressionRow, event: Event, change_ids: Sequence[int], note: str
) -> Alert:
    (regression,) = describe_regressions(session, [row], only=change_ids)
    explanation = explain(session, regression)
    lines = [] if event == "opened" or not note else [note]
    if event != "closed":
        lines.append(wording.opened_text(regression, explanation))
    return Alert(
        event=f"regression.{event}",
        subject=_subject(row.id),
        title=_PREFIXES.get(event, f"Closed as {row.state}: ") + regression.title,
        text="\n".join(lines),
        path=f"/regressions/{row.id}",
        content={
            "regression": regression.model_dump(mode="json"),
            "explanation": explanation.model_dump(mode="json"),
        },
        round=0 if event == "opened" else row.follow_ups,
    )
