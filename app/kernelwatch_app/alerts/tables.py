from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Index, String, UniqueConstraint
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    NumberedRow,
    json_column,
    now,
    reference,
)

DeliveryState = Literal["pending", "delivered", "failed"]


class ChannelRow(NumberedRow, table=True):
    __tablename__ = "channels"

    name: str
    url: str = Field(repr=False)
    secret: str = Field(repr=False)
    # All of the URL that may be shown.
    target: str
    projects: list[str] = json_column()
    testbeds: list[str] = json_column()
    least_effect: float
    enabled: bool
    digest: bool = False
    # The receiver's Retry-After, which holds for every delivery to it.
    resting_until: datetime | None = None
    created_at: datetime = Field(default_factory=now)


class DeliveryRow(NumberedRow, table=True):
    """The outbox, and afterwards the log."""

    __tablename__ = "deliveries"
    __table_args__ = (
        UniqueConstraint("subject", "channel_id", "occasion"),
        Index(None, "state", "next_attempt_at"),
        NEVER_REUSE_IDS,
    )

    channel_id: int = reference("channels.id")
    # What the receiver sees, the same on each attempt.
    message_id: str
    subject: str
    occasion: str
    event: str
    title: str
    text: str
    path: str
    content: dict[str, Any] = json_column()
    state: DeliveryState = Field(sa_type=String)
    attempts: int
    # During an attempt it lies ahead, so that no other server makes one too.
    next_attempt_at: datetime
    give_up_at: datetime
    last_attempt_at: datetime | None = None
    error: str | None = None
    created_at: datetime


class SilenceRow(SQLModel, table=True):
    """A device whose worker has been reported silent, and is not back."""

    __tablename__ = "silences"

    device_key: str = Field(primary_key=True)
    subject: str
