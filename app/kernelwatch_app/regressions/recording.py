"""Store judgements. A belief and the changes that go with it are written in one transaction."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, select, update

from kernelwatch.wire.programs import is_part_of_program
from kernelwatch_app.detection import CONTEXT_POINTS, ConfirmationRow, expected_by
from kernelwatch_app.foundation.columns import now, table_of
from kernelwatch_app.foundation.statements import among, insert_missing, insert_rows
from kernelwatch_app.regressions.cases import StoredCase
from kernelwatch_app.regressions.decisions import Part
from kernelwatch_app.regressions.judging import Judgement
from kernelwatch_app.regressions.tables import BeliefRow, ChangeRow, RegressionRow

Columns = dict[str, Any]
Judged = list[tuple[StoredCase, Judgement]]

# A change in any of these may change what its regression is, or says.
_FELT = ("state", "cause", "alert_due")
_BELIEF_COLUMNS = table_of(BeliefRow).c.keys()


def record(session: Session, judged: Judged) -> None:
    _record_beliefs(session, judged)
    new: list[Columns] = []
    edited: list[tuple[ChangeRow, Columns]] = []
    gone: list[int] = []
    for stored, judgement in judged:
        rows = {row.id: row for row in stored.changes}
        markers = _markers_in_window(stored)
        wanted = [(rows.get(part.id or 0), part, True) for part in judgement.parts] + [
            (markers.pop(part.onset.after_result_id, None), part, False)
            for part in _marker_parts(stored, judgement)
        ]
        gone += [row.id for row in markers.values()]
        for row, part, worse in wanted:
            columns = _columns(stored, part, worse=worse)
            if row is None:
                told_size = 0.0 if part.told else None
                new.append(columns | {"series_id": stored.series.id, "told_size": told_size})
            elif any(getattr(row, name) != value for name, value in columns.items()):
                edited.append((row, columns))
    insert_rows(session, ChangeRow, new)
    _edit(session, edited)
    if gone:
        session.exec(delete(ChangeRow).where(among(session, ChangeRow.id, gone)))
    _record_suspects(session, judged)


def _record_beliefs(session: Session, judged: Judged) -> None:
    new, edited = [], []
    for stored, judgement in judged:
        old = stored.belief
        columns: Columns = {
            "known": judgement.known,
            "since": list(judgement.since) if judgement.since else None,
            "judged_run_id": judgement.judged_run_id,
            "card_factors": judgement.card_factors,
        }
        if old is None or judgement.judged_run_id > old.judged_run_id:
            measured_at, overdue_at = expected_by(stored.case.window.points) or (None, None)
            if is_part_of_program(stored.series.method, stored.series.kernel):
                overdue_at = None
            # A run that is overdue as it arrives does not end a silence, nor start another.
            goes_on = overdue_at is not None and overdue_at < now()
            told = bool(
                old and old.silence_announced and (goes_on or old.measured_at == measured_at)
            )
            columns |= {
                "measured_at": measured_at,
                "overdue_at": overdue_at,
                "silence_announced": told,
            }
        if old is None:
            new.append(columns | {"series_id": stored.series.id})
        elif any(getattr(old, name) != value for name, value in columns.items()):
            edited.append({name: vars(old)[name] for name in _BELIEF_COLUMNS} | columns)
    # Replacing rows in bulk takes two statements, where updating them takes one for each.
    if edited:
        replaced = among(session, BeliefRow.series_id, [row["series_id"] for row in edited])
        session.exec(delete(BeliefRow).where(replaced))
    insert_rows(session, BeliefRow, new + edited)


def _is_settled(stored: StoredCase, position: int) -> bool:
    """A marker at the start of a cut window was placed with more to go on, and stays."""
    window = stored.case.window
    return window.cut and position <= window.points[:CONTEXT_POINTS][-1].run.place.position


def _markers_in_window(stored: StoredCase) -> dict[int, ChangeRow]:
    """By their first result."""
    return {
        row.after_result_id: row
        for row in stored.changes
        if not row.worse and not _is_settled(stored, row.end_position)
    }


def _marker_parts(stored: StoredCase, judgement: Judgement) -> list[Part]:
    return [
        Part("level", level.onset, level.before, level.value, level.noise, due=False)
        for level in judgement.markers
        if level.onset and not _is_settled(stored, level.onset.span.end.position)
    ]


def _columns(stored: StoredCase, part: Part, *, worse: bool) -> Columns:
    onset = part.onset
    return {
        "before_result_id": onset.before_result_id,
        "after_result_id": onset.after_result_id,
        "kind": part.kind,
        "state": part.state,
        "worse": worse,
        "cause": onset.cause,
        "confirmed": onset.confirmed,
        "gradual": onset.gradual,
        "before": part.before,
        "after": part.after,
        "noise": part.noise,
        "size": part.size,
        "recovery_result_id": part.recovery_result_id,
        "span": onset.span.to_json(),
        "end_position": onset.span.end.position,
        "muted": stored.case.terms.silent,
        "alert_due": part.due,
    }


def _edit(session: Session, edits: list[tuple[ChangeRow, Columns]]) -> None:
    if not edits:
        return
    by_id = update(table_of(ChangeRow)).where(col(ChangeRow.id) == bindparam("change_id"))
    session.connection().execute(by_id, [new | {"change_id": row.id} for row, new in edits])
    felt = [row.id for row, new in edits if any(new[name] != getattr(row, name) for name in _FELT)]
    # Read now, and not with the case, since a person may have split or merged it meanwhile.
    of_felt = select(ChangeRow.regression_id).where(among(session, ChangeRow.id, felt))
    session.exec(update(RegressionRow).where(col(RegressionRow.id).in_(of_felt)).values(stale=True))


def _record_suspects(session: Session, judged: Judged) -> None:
    confirmations = [
        asdict(suspect.suspicion)
        | {
            "result_id": suspect.point.result_id,
            "base_result_id": suspect.base.result_id,
            "series_id": stored.series.id,
            "testbed_id": stored.series.testbed_id,
            "outcome": "waiting",
            "created_at": now(),
        }
        for stored, judgement in judged
        if (suspect := judgement.suspect)
    ]
    insert_missing(session, ConfirmationRow, confirmations)
