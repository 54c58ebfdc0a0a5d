"""Alert when a worker goes silent, when it is back, and when a GPU changes its power mode."""

from datetime import timedelta

from sqlmodel import Session, select

from kernelwatch_app.alerts.fitness_alerts import announce_fitness
from kernelwatch_app.alerts.outbox import ANY_SIZE, Alert, follow_up, raise_alert
from kernelwatch_app.alerts.tables import SilenceRow
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.workers import ModeChangeRow, WorkerRow, known_workers

_PAGE = "/testbeds"


def _passes(db: Database, settings: Settings) -> Passes:
    # A worker is offline after one lease. It gets another, so that a restart pages nobody.
    grace = timedelta(seconds=settings.lease_seconds)
    started = now()
    while True:
        yield settings.lease_seconds / 4
        with db.writing() as session:
            lock(session, "fleet alerts")
            _announce_modes(session)
            announce_fitness(session)
            # After a start or an outage every worker looks absent.
            if now() - started > 2 * grace:
                _announce_silences(session, grace)


def _announce_silences(session: Session, grace: timedelta) -> None:
    latest = {worker.device_key: worker for worker in known_workers(session)}
    silences = {row.device_key: row for row in session.exec(select(SilenceRow))}
    for device_key, silence in silences.items():
        worker = latest.get(device_key)
        if worker is None or worker.is_online:
            session.delete(silence)
        if worker is not None and worker.is_online:
            title, text = f"{worker.testbed} is back", f"Its worker on {worker.host} answers again."
            follow_up(session, _about(worker, "worker.back", silence.subject, title, text))
    for device_key, worker in latest.items():
        if device_key in silences or worker.left_at or now() < worker.online_until + grace:
            continue
        subject = f"worker {worker.id} {worker.last_seen_at.isoformat()}"
        session.add(SilenceRow(device_key=device_key, subject=subject))
        title = f"The worker of {worker.testbed} has gone silent"
        text = f"Last heard from {worker.host} at {worker.last_seen_at:%b %d %H:%M} UTC."
        alert = _about(worker, "worker.silent", subject, title, text)
        raise_alert(session, alert, project=worker.project, sizes={worker.testbed: ANY_SIZE})


def _about(worker: WorkerRow, event: str, subject: str, title: str, text: str) -> Alert:
    facts = worker.model_dump(mode="json", include={"id", "testbed", "host", "last_seen_at"})
    return Alert(event, subject, title, text, _PAGE, {"worker": facts})


def _announce_modes(session: Session) -> None:
    for change in session.exec(select(ModeChangeRow).filter_by(announced=False)).all():
        change.announced = True
        alert = Alert(
            event="testbed.mode_changed",
            subject=f"mode change {change.id}",
            title=f"{change.from_testbed} changed its power mode",
            text=change.sentence,
            path=_PAGE,
            content={"mode_change": change.model_dump(mode="json", exclude={"id", "announced"})},
        )
        sizes = dict.fromkeys((change.from_testbed, change.to_testbed), ANY_SIZE)
        raise_alert(session, alert, project=None, sizes=sizes)


WORKER_ALERTS = Loop("fleet-alerts", _passes)
