from datetime import datetime
from typing import Any

from sqlalchemy import String
from sqlmodel import Field, SQLModel

from kernelwatch.wire.devices import Backend
from kernelwatch_app.foundation.columns import NEVER_REUSE_IDS, id_column, json_column, now


class TestbedRow(SQLModel, table=True):
    __tablename__ = "testbeds"
    __table_args__ = NEVER_REUSE_IDS

    id: int = id_column()
    name: str = Field(unique=True)
    # Both are null for a testbed that is known only from posted runs.
    backend: Backend | None = Field(default=None, sa_type=String)
    model: str | None = None
    # Null for a testbed that was named by hand, which several cards may share.
    device_uuid: str | None = None
    ceilings: dict[str, Any] | None = json_column(default=None)
    created_at: datetime = Field(default_factory=now)
