"""How far detection is behind."""

from sqlalchemy import func
from sqlmodel import Session, select

from kernelwatch.wire.fields import WireModel
from kernelwatch_app.detection import ConfirmationRow
from kernelwatch_app.regressions.tables import RegressionRow
from kernelwatch_app.results import DetectionQueueRow


class Backlog(WireModel):
    """When all are zero, every stored run has been judged and its alerts are in the outbox."""

    series_waiting: int
    confirmations_waiting: int
    alerts_waiting: int


def read_backlog(session: Session) -> Backlog:
    # One statement, so that work cannot slip from one stage to another between the counts.
    counts = (
        select(func.coalesce(func.sum(func.json_array_length(DetectionQueueRow.series_ids)), 0)),
        select(func.count()).where(ConfirmationRow.outcome == "waiting"),
        select(func.count()).where(RegressionRow.stale),
    )
    row = session.execute(select(*(count.scalar_subquery() for count in counts))).one()
    return Backlog(series_waiting=row[0], confirmations_waiting=row[1], alerts_waiting=row[2])
