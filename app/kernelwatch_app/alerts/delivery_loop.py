"""Empty the outbox, with a thread for each channel so that a dead one delays no other."""

import logging
import threading
from typing import Any

from sqlalchemy import exists, or_, update
from sqlalchemy.orm import aliased
from sqlmodel import col, select

from kernelwatch_app.alerts.attempts import LONGEST_ATTEMPT, attempt
from kernelwatch_app.alerts.outbox import TOPIC
from kernelwatch_app.alerts.tables import ChannelRow, DeliveryRow
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import OUTAGES, Database, describe_outage
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings

_log = logging.getLogger(__name__)

_SLEEP_S = 1.0
_STOP_WAIT_S = 2.0


def _passes(db: Database, settings: Settings) -> Passes:
    threads: dict[int, threading.Thread] = {}
    stopping = threading.Event()
    try:
        while settings.deliveries:
            threads = {key: thread for key, thread in threads.items() if thread.is_alive()}
            with db.reading() as session:
                waiting = set(session.scalars(_due(DeliveryRow.channel_id).distinct()))
            for channel_id in waiting - threads.keys():
                arguments = (db, settings, channel_id, stopping)
                threads[channel_id] = threading.Thread(target=_serve, args=arguments, daemon=True)
                threads[channel_id].start()
            yield _SLEEP_S
    finally:
        stopping.set()
        for thread in threads.values():
            thread.join(_STOP_WAIT_S / len(threads))


def _serve(db: Database, settings: Settings, channel_id: int, stopping: threading.Event) -> None:
    try:
        while not stopping.is_set() and (claimed := _claim(db, channel_id)):
            attempt(db, settings, *claimed)
    except OUTAGES as error:
        _log.warning("channel %d waits for the database: %s", channel_id, describe_outage(error))


def _claim(db: Database, channel_id: int) -> tuple[ChannelRow, DeliveryRow] | None:
    with db.writing() as session:
        oldest = _due(DeliveryRow, ChannelRow).where(ChannelRow.id == channel_id)
        found = session.execute(oldest.order_by(DeliveryRow.id).limit(1)).first()
        if found is None:
            return None
        delivery, channel = found
        claim = (
            update(DeliveryRow)
            .where(
                col(DeliveryRow.id) == delivery.id, col(DeliveryRow.attempts) == delivery.attempts
            )
            .values(attempts=delivery.attempts + 1, next_attempt_at=now() + LONGEST_ATTEMPT)
        )
        return (channel, delivery) if session.connection().execute(claim).rowcount else None


def _due(*columns: Any) -> Any:
    moment, earlier = now(), aliased(DeliveryRow)
    held_up = exists().where(
        col(earlier.subject) == DeliveryRow.subject,
        col(earlier.channel_id) == DeliveryRow.channel_id,
        col(earlier.state) == "pending",
        col(earlier.id) < DeliveryRow.id,
    )
    resting_until = col(ChannelRow.resting_until)
    return select(*columns).where(
        DeliveryRow.channel_id == ChannelRow.id,
        DeliveryRow.state == "pending",
        DeliveryRow.next_attempt_at <= moment,
        ChannelRow.enabled,
        or_(resting_until.is_(None), resting_until <= moment),
        ~held_up,
    )


DELIVERY = Loop("deliveries", _passes, wake_on=(TOPIC,))
