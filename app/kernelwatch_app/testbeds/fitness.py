"""Which cards are unfit to measure, as their latest runs show."""

from datetime import timedelta

from sqlmodel import Session, col, update

from kernelwatch.fitness import first_unfit
from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.statements import insert_missing
from kernelwatch_app.testbeds.tables import UnfitCardRow

_MAX_AGE = timedelta(days=1)


def note_fitness(session: Session, testbed_id: int, run: Run) -> None:
    """A run that is old, or that recorded no clock, says nothing of the card as it is now."""
    is_old = run.started_at is not None and now() - run.started_at > _MAX_AGE
    if is_old or not any(each.conditions and each.conditions.clock_mhz for each in run.results):
        return
    device = str(run.environment.get("device_uuid", ""))[:200]
    of_card = update(UnfitCardRow).where(
        col(UnfitCardRow.testbed_id) == testbed_id, col(UnfitCardRow.device_uuid) == device
    )
    if (reason := first_unfit(run.results)) is None:
        session.exec(of_card.values(recovered=True))
        return
    card = UnfitCardRow(
        testbed_id=testbed_id, device_uuid=device, project=run.project, reason=reason
    )
    insert_missing(session, UnfitCardRow, [card.model_dump()])
    session.exec(of_card.values(reason=reason, last_unfit_at=now(), recovered=False))
