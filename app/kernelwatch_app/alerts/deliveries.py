"""The delivery log, and sending by hand."""

import uuid
from datetime import datetime

from sqlmodel import Session, select

from kernelwatch.wire.fields import WireModel
from kernelwatch_app.alerts.attempts import LONGEST_ATTEMPT, attempt
from kernelwatch_app.alerts.outbox import TOPIC, Alert, delivery_of
from kernelwatch_app.alerts.retries import GIVE_UP_AFTER
from kernelwatch_app.alerts.tables import ChannelRow, DeliveryRow, DeliveryState
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, signal_after_commit
from kernelwatch_app.foundation.errors import ConflictError, NotFoundError
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.foundation.settings import Settings


class Delivery(WireModel):
    id: int
    channel_id: int
    message_id: str
    """The id that the receiver sees, the same on each attempt."""
    event: str
    title: str
    state: DeliveryState
    attempts: int
    error: str | None
    created_at: datetime
    last_attempt_at: datetime | None
    next_attempt_at: datetime | None


def describe_delivery(row: DeliveryRow) -> Delivery:
    fields = {name: getattr(row, name) for name in Delivery.model_fields}
    return Delivery(**fields | ({} if row.state == "pending" else {"next_attempt_at": None}))


def list_deliveries(
    session: Session, paging: PageRequest, channel_id: int | None, state: DeliveryState | None
) -> Page[Delivery]:
    found = select(DeliveryRow)
    if channel_id is not None:
        found = found.where(DeliveryRow.channel_id == channel_id)
    if state is not None:
        found = found.where(DeliveryRow.state == state)
    return page_of(session, found, paging, lambda _, rows: map(describe_delivery, rows))


def retry_delivery(session: Session, delivery_id: int) -> Delivery:
    row = _find(session, delivery_id)
    channel = session.get_one(ChannelRow, row.channel_id)
    if row.state == "delivered":
        raise ConflictError("this one has been delivered")
    if not channel.enabled:
        raise ConflictError("its channel is paused; resume that first")
    channel.resting_until = None
    row.state, row.next_attempt_at, row.give_up_at = "pending", now(), now() + GIVE_UP_AFTER
    signal_after_commit(session, TOPIC)
    return describe_delivery(row)


def send_test(db: Database, settings: Settings, channel: ChannelRow) -> Delivery:
    """One attempt, made at once, with no retries."""
    alert = Alert(
        event="channel.test",
        subject=f"test {uuid.uuid4().hex}",
        title="A test from Kernelwatch",
        text="Alerts for this channel will arrive here.",
        path="/",
    )
    claimed = {"attempts": 1, "next_attempt_at": now() + LONGEST_ATTEMPT, "give_up_at": now()}
    row = DeliveryRow.model_validate(delivery_of(alert, channel.id) | claimed)
    with db.writing() as session:
        session.add(row)
    attempt(db, settings, channel, row)
    with db.reading() as session:
        return describe_delivery(_find(session, row.id))


def _find(session: Session, delivery_id: int) -> DeliveryRow:
    if row := session.get(DeliveryRow, delivery_id):
        return row
    raise NotFoundError("delivery", delivery_id)
