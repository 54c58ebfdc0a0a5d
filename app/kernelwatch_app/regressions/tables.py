from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    id_column,
    json_column,
    now,
    reference,
)
from kernelwatch_app.regressions.replies import Cause, ChangeKind, ChangeState, Outcome, State


class RegressionRow(SQLModel, table=True):
    __tablename__ = "regressions"
    __table_args__ = NEVER_REUSE_IDS

    id: int = id_column()
    project_id: int = reference("projects.id")
    state: State = Field(default="open", sa_type=String, index=True)
    # Null, and the regression unlisted, until its state has first followed its changes.
    cause: Cause | None = Field(default=None, sa_type=String)
    opened_at: datetime = Field(default_factory=now)
    closed_at: datetime | None = None
    # Whether any change stood when last looked at. It closes itself only as that ends, and so
    # stays open when a person reopens it.
    standing: bool = True
    # Kernelwatch reopens only what it closed itself.
    closed_itself: bool = False
    # Those that were announced. Each is followed by a closing of its own.
    reopenings: int = 0
    # Its changes have changed, and its state and alerts have yet to follow.
    stale: bool = Field(default=True, index=True)


class ChangeRow(SQLModel, table=True):
    __tablename__ = "changes"
    __table_args__ = NEVER_REUSE_IDS

    id: int = id_column()
    # Null for a moment after a merge. The change then follows its result to the other series.
    series_id: int | None = reference("series.id", "SET NULL")
    regression_id: int | None = reference("regressions.id", "SET NULL")
    before_result_id: int = reference("results.id")
    after_result_id: int = reference("results.id")
    kind: ChangeKind = Field(sa_type=String)
    state: ChangeState = Field(sa_type=String)
    worse: bool
    cause: Cause = Field(sa_type=String)
    confirmed: bool
    before: float
    after: float | None
    noise: float
    # For ranking: the size of the effect, and for a failure more than any effect.
    size: float
    recovery_result_id: int | None = reference("results.id", "SET NULL")
    span: list[Any] = json_column()
    # The span's end again, to find the changes near a new one.
    end_position: int = Field(sa_type=BigInteger, index=True)
    alert_due: bool = False


class TriageRow(SQLModel, table=True):
    __tablename__ = "triage"

    id: int = id_column()
    regression_id: int = reference("regressions.id")
    created_at: datetime = Field(default_factory=now)
    state: State = Field(sa_type=String)
    note: str
    author: str | None = None


class ConfirmationRow(SQLModel, table=True):
    """A point that looked slow. One job measures all those of a run again."""

    __tablename__ = "confirmations"

    result_id: int = reference("results.id", primary_key=True)
    base_result_id: int = reference("results.id")
    # As a change's.
    series_id: int | None = reference("series.id", "SET NULL")
    testbed_id: int = reference("testbeds.id")
    level: float
    value: float
    noise: float
    least_effect: float
    outcome: Outcome = Field(default="waiting", sa_type=String, index=True)
    # No foreign key: the verdict outlives the job.
    job_id: int | None = Field(default=None, sa_type=BigInteger)
    base_s: float | None = None
    head_s: float | None = None
    reason: str | None = None
    created_at: datetime = Field(default_factory=now, index=True)


class NoiseRow(SQLModel, table=True):
    """How far apart two runs of a series may lie, when it was last judged."""

    __tablename__ = "noise"

    series_id: int = reference("series.id", primary_key=True)
    margin: float


class RuleRow(SQLModel, table=True):
    __tablename__ = "rules"
    __table_args__ = NEVER_REUSE_IDS

    id: int = id_column()
    project: str
    testbed: str
    operation: str
    kernel: str
    params: str
    metric: str
    least_effect: float | None
    muted_until: datetime | None
    note: str


class DetectorRow(SQLModel, table=True):
    """Which server is detecting. It computes outside any transaction, so a lock would not do."""

    __tablename__ = "detector"

    process_name: str = Field(primary_key=True)
    until: datetime
