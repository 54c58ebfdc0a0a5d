from datetime import datetime
from typing import Any

from sqlalchemy import Index, String
from sqlmodel import Field

from kernelwatch.wire.jobs import JobStatus
from kernelwatch.wire.runs import Purpose
from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    NumberedRow,
    json_column,
    now,
    reference,
)


class JobRow(NumberedRow, table=True):
    __tablename__ = "jobs"
    __table_args__ = (Index(None, "status", "id"), NEVER_REUSE_IDS)

    # With `error` and `finished_at`, it sums up the tasks.
    status: JobStatus = Field(default="queued", sa_type=String)
    title: str
    project: str = Field(index=True)
    purpose: Purpose = Field(sa_type=String)
    # The request, with the hash of each manifest and source in place of its text.
    request: dict[str, Any] = json_column()
    submitted_by: str
    error: str | None = None
    created_at: datetime = Field(default_factory=now)
    finished_at: datetime | None = None


class TaskRow(NumberedRow, table=True):
    """A transaction that locks both tasks and their job locks the tasks first."""

    __tablename__ = "tasks"
    __table_args__ = (Index(None, "status", "rank", "id"), NEVER_REUSE_IDS)

    job_id: int = reference("jobs.id")
    status: JobStatus = Field(default="queued", sa_type=String)
    # The job's priority. The lowest rank goes first.
    rank: int
    # `Constraints` as JSON. A long queue has few distinct ones, so each is matched once.
    constraints: str
    queue_s: float | None = None
    deadline: datetime | None = None
    attempts: int = 0
    # Who claimed it last. This outlasts `leased_until`, so that a late report is still accepted.
    lease: str | None = Field(default=None, index=True)
    token_hash: str | None = None
    worker_id: str | None = None
    device_key: str | None = None
    testbed: str | None = None
    # Null again once its report has been accepted.
    leased_until: datetime | None = None
    progress: dict[str, Any] = json_column(default_factory=dict)
    # What the server has to say of earlier attempts. It is shown above the worker's log.
    notes: str = ""
    log: str = ""
    error: str | None = None
    run_id: int | None = reference("runs.id", "SET NULL")
    started_at: datetime | None = None
    finished_at: datetime | None = None
