"""Store what judging found."""

from collections import defaultdict
from dataclasses import asdict

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, update

from kernelwatch_app.foundation.columns import now, table_of
from kernelwatch_app.foundation.statements import among, insert_missing, insert_rows
from kernelwatch_app.regressions.judging.endings import Columns
from kernelwatch_app.regressions.judging.judgement import Judgement
from kernelwatch_app.regressions.tables import ChangeRow, ConfirmationRow, RegressionRow


def record(session: Session, judgements: list[Judgement]) -> None:
    new = [row | {"series_id": each.series.id} for each in judgements for row in each.new]
    insert_rows(session, ChangeRow, new)
    _edit(session, [edit for each in judgements for edit in each.edits])
    confirmations = [
        asdict(suspect.suspicion)
        | {
            "result_id": suspect.point.result_id,
            "base_result_id": suspect.base.result_id,
            "series_id": each.series.id,
            "testbed_id": each.series.testbed_id,
            "outcome": "waiting",
            "created_at": now(),
        }
        for each in judgements
        if (suspect := each.suspect)
    ]
    insert_missing(session, ConfirmationRow, confirmations)


def _edit(session: Session, edits: list[tuple[ChangeRow, Columns]]) -> None:
    alike: dict[tuple[str, ...], list[Columns]] = defaultdict(list)
    forgotten, stale = [], set()
    for change, columns in edits:
        if change.regression_id is None and columns["state"] == "withdrawn":
            forgotten.append(change.id)
            continue
        alike[tuple(columns)].append(columns | {"change_id": change.id})
        felt = [name for name in ("state", "cause", "alert_due") if name in columns]
        if change.regression_id and any(columns[name] != getattr(change, name) for name in felt):
            stale.add(change.regression_id)
    by_id = update(table_of(ChangeRow)).where(col(ChangeRow.id) == bindparam("change_id"))
    for rows in alike.values():
        session.connection().execute(by_id, rows)
    if forgotten:
        session.exec(delete(ChangeRow).where(among(session, ChangeRow.id, forgotten)))
    if stale:
        chosen = among(session, RegressionRow.id, stale)
        session.exec(update(RegressionRow).where(chosen).values(stale=True))
