"""Say once that a testbed's card is unfit to measure, and once that it is fit again."""

from datetime import timedelta

from sqlmodel import Session, select

from kernelwatch_app.alerts.outbox import ANY_SIZE, Alert, follow_up, raise_alert
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.testbeds import TestbedRow, UnfitCardRow

# A card that comes and goes is one fault, and not a pair of messages for each job.
_MIN_FIT_TIME = timedelta(hours=1)


def announce_fitness(session: Session) -> None:
    cards = select(UnfitCardRow, TestbedRow).join(TestbedRow).with_for_update(of=UnfitCardRow)
    for card, testbed in session.exec(cards).all():
        if not card.announced:
            card.announced = True
            text = f"{card.sentence} Check its power supply, power limit and cooling."
            alert = _about(card, testbed, "testbed.unfit", "is unfit to measure", text)
            # Workers serve every project. A testbed that is only posted to is its project's own.
            project = None if testbed.backend else card.project
            raise_alert(session, alert, project=project, sizes={testbed.name: ANY_SIZE})
        elif card.recovered and now() - card.last_unfit_at > _MIN_FIT_TIME:
            text = "Its latest run was at a normal clock, and none has been unfit for an hour."
            follow_up(session, _about(card, testbed, "testbed.fit", "is fit again", text))
            session.delete(card)


def _about(card: UnfitCardRow, testbed: TestbedRow, event: str, news: str, text: str) -> Alert:
    facts = card.model_dump(mode="json", include={"device_uuid", "reason", "since"})
    return Alert(
        event=event,
        subject=f"unfit {testbed.id} {card.device_uuid} {card.since.isoformat()}",
        title=f"{testbed.name} {news}",
        text=text,
        path="/testbeds",
        content={"unfit": {"testbed": testbed.name, **facts}},
    )
