from datetime import datetime
from typing import Any

from sqlalchemy import String
from sqlmodel import Field, SQLModel

from kernelwatch.wire.devices import Backend
from kernelwatch_app.foundation.columns import (
    NumberedRow,
    json_column,
    now,
    reference,
)


class TestbedRow(NumberedRow, table=True):
    __tablename__ = "testbeds"

    name: str = Field(unique=True)
    # Both are null for a testbed that is known only from posted runs.
    backend: Backend | None = Field(default=None, sa_type=String)
    model: str | None = None
    # Null for a testbed that was named by hand, which several cards may share.
    device_uuid: str | None = None
    ceilings: dict[str, Any] | None = json_column(default=None)
    created_at: datetime = Field(default_factory=now)


class UnfitCardRow(SQLModel, table=True):
    """A card that gave unfit results. The row goes when people are told that it is fit again."""

    __tablename__ = "unfit_cards"

    testbed_id: int = reference("testbeds.id", primary_key=True)
    # Empty where the runs name no card.
    device_uuid: str = Field(primary_key=True)
    # That of the first unfit run.
    project: str
    reason: str
    since: datetime = Field(default_factory=now)
    last_unfit_at: datetime = Field(default_factory=now)
    # Its latest run was fit.
    recovered: bool = False
    announced: bool = False

    @property
    def sentence(self) -> str:
        card = f" on {self.device_uuid}" if self.device_uuid else ""
        return f"Results{card} are left out of alerts and comparisons: {self.reason}."
