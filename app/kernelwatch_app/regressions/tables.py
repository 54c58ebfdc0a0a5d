from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel

from kernelwatch_app.detection import Cause
from kernelwatch_app.foundation.columns import (
    NumberedRow,
    id_column,
    json_column,
    now,
    reference,
)
from kernelwatch_app.regressions.replies import ChangeKind, ChangeState, State


class RegressionRow(NumberedRow, table=True):
    __tablename__ = "regressions"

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
    # How often it has been announced again, as reopened or as worse.
    follow_ups: int = 0
    # While it is `fixed` by hand: the newest run when that was said. Later ones test the claim.
    claimed_at_run_id: int | None = Field(default=None, sa_type=BigInteger)
    # The regressions that it was split from or merged with, whose channels hear of it too.
    heard_as: list[int] | None = json_column(default=None)
    # No foreign key: this row is only a forwarding address then.
    merged_into: int | None = Field(default=None, sa_type=BigInteger)
    # Its changes have changed, and its state and alerts have yet to follow.
    stale: bool = Field(default=True, index=True)
    # Set if it is bisected. Until then it stays stale, so that its alert can name the commit.
    held_until: datetime | None = Field(default=None, index=True)


class ChangeRow(NumberedRow, table=True):
    __tablename__ = "changes"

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
    gradual: bool = False
    muted: bool = False
    # It is new or has grown, and its regression has yet to decide whether to say so.
    alert_due: bool = False
    # The size that people last heard of or accepted. Null while it is still to be told, and 0 if
    # it never is, as under a mute.
    told_size: float | None = None


class TriageRow(SQLModel, table=True):
    __tablename__ = "triage"

    id: int = id_column()
    regression_id: int = reference("regressions.id")
    created_at: datetime = Field(default_factory=now)
    state: State = Field(sa_type=String)
    note: str
    author: str | None = None


class BeliefRow(SQLModel, table=True):
    """What people take a series to be. With its standing changes, it decides what is news."""

    __tablename__ = "beliefs"

    series_id: int = reference("series.id", primary_key=True)
    # The level that was last announced or accepted, and the place where that began. Where
    # `judged_run_id` is set and these are not, they are taken from the history, with no alert.
    known: float | None
    since: list[int] | None = json_column(default=None)
    judged_run_id: int = Field(sa_type=BigInteger)
    card_factors: dict[str, float] = json_column()
    # Both are null unless the series is measured regularly.
    measured_at: datetime | None
    overdue_at: datetime | None = Field(index=True)
    silence_announced: bool = False


class RuleRow(NumberedRow, table=True):
    __tablename__ = "rules"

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
