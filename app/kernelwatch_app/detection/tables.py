from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import now, reference

Outcome = Literal["waiting", "code", "environment", "noise", "inconclusive"]


class ConfirmationRow(SQLModel, table=True):
    """A point that looked slow. One job measures all those of a run again."""

    __tablename__ = "confirmations"

    result_id: int = reference("results.id", primary_key=True)
    base_result_id: int = reference("results.id")
    # Null for a moment after a merge. It then follows its result to the other series.
    series_id: int | None = reference("series.id", "SET NULL")
    testbed_id: int = reference("testbeds.id")
    level: float
    value: float
    noise: float
    least_effect: float
    outcome: Outcome = Field(default="waiting", sa_type=String, index=True)
    # No foreign key: the verdict outlives the job.
    job_id: int | None = Field(default=None, sa_type=BigInteger)
    # In the series' unit, which for a time is seconds.
    base_s: float | None = None
    head_s: float | None = None
    reason: str | None = None
    created_at: datetime = Field(default_factory=now, index=True)
