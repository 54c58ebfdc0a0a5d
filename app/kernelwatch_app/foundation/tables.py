from datetime import datetime

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import (
    NumberedRow,
    json_column,
    now,
)


class IdempotencyKeyRow(SQLModel, table=True):
    __tablename__ = "idempotency_keys"

    key_hash: str = Field(primary_key=True)
    body_hash: str
    created_id: int = Field(sa_type=BigInteger)
    created_at: datetime = Field(default_factory=now, index=True)


class SignalRow(NumberedRow, table=True):
    """The topics that one app process has just signalled, for the others to read."""

    __tablename__ = "signals"

    topics: list[str] = json_column()
    sent_at: datetime = Field(default_factory=now)
