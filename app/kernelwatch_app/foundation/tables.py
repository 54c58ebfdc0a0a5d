from datetime import datetime

from sqlalchemy import BigInteger
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import now


class IdempotencyKeyRow(SQLModel, table=True):
    __tablename__ = "idempotency_keys"

    key_hash: str = Field(primary_key=True)
    body_hash: str
    created_id: int = Field(sa_type=BigInteger)
    created_at: datetime = Field(default_factory=now, index=True)
