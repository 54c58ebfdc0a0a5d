from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger
from sqlmodel import Field

from kernelwatch_app.foundation.columns import (
    NumberedRow,
    json_column,
    reference,
)


class ScheduleRow(NumberedRow, table=True):
    __tablename__ = "schedules"

    name: str
    project: str
    cron: str
    timezone: str
    enabled: bool
    # A JobRequest. With `follow`, its manifest, sources and commit follow later submissions.
    request: dict[str, Any] = json_column()
    follow: bool = True
    # How new that code is, and the last job that was looked at for newer.
    code_at: datetime
    seen_job_id: int = Field(default=0, sa_type=BigInteger)
    next_firing_at: datetime
    last_fired_at: datetime | None = None
    last_job_id: int | None = reference("jobs.id", "SET NULL")
    # The last job's end has yet to be looked at.
    watching: bool = False
    error: str | None = None
    # How many runs of failures there have been. Each alerts once.
    outages: int = 0
