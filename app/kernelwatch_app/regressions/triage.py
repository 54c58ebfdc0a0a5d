"""What people decide about regressions, and the record of it."""

from typing import Self

from pydantic import Field, model_validator
from sqlalchemy import func
from sqlmodel import Session, col, select, update

from kernelwatch.wire.fields import RequestModel, Text
from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.ids import BodyId
from kernelwatch_app.regressions.replies import ACTIVE, State, TriageEntry
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow, TriageRow
from kernelwatch_app.results import RunRow


class Triage(RequestModel):
    state: State | None = None
    note: Text = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.state is None and not self.note.strip():
            raise ValueError("give a state, a note or both")
        return self


class BulkTriage(Triage):
    ids: list[BodyId] = Field(min_length=1, max_length=1000)


def apply_triage(session: Session, caller: Caller, row: RegressionRow, decision: Triage) -> None:
    if decision.state is not None:
        _take_as_seen(session, row, decision.state)
    if decision.state is not None and decision.state != row.state:
        row.state = decision.state
        row.closed_at = None if row.state in ACTIVE else now()
    elif not decision.note.strip():
        return
    session.add(
        TriageRow(regression_id=row.id, state=row.state, note=decision.note, author=caller.name)
    )


def _take_as_seen(session: Session, row: RegressionRow, state: State) -> None:
    """A decision covers the changes as they stand now, and nothing that they may grow into."""
    standing = (col(ChangeRow.regression_id) == row.id, col(ChangeRow.state) == "standing")
    session.exec(update(ChangeRow).where(*standing).values(told_size=ChangeRow.size))
    newest_run = session.exec(select(func.max(RunRow.id))).one()
    row.closed_itself, row.claimed_at_run_id = False, newest_run if state == "fixed" else None


def triage_of(session: Session, row: RegressionRow) -> list[TriageEntry]:
    entries = select(TriageRow).where(TriageRow.regression_id == row.id).order_by(col(TriageRow.id))
    opening = TriageEntry(created_at=row.opened_at, state="open", note="", author=None)
    return [opening, *(TriageEntry(**entry.model_dump()) for entry in session.exec(entries))]
