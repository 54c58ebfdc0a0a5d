from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, Column, Float, Index, String
from sqlmodel import Field, SQLModel

from kernelwatch.measures import RECORDED
from kernelwatch.wire.diagnosis import ShareCaveat
from kernelwatch.wire.results import Direction, Status, VariantName
from kernelwatch.wire.runs import Purpose
from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    NumberedRow,
    json_column,
    now,
    reference,
    table_of,
)

MAIN_KEY = ""
"""The `branch_key` of the main branch, whatever its name, and of runs with no commit."""
UNKNOWN_KEY = "(unknown)"
"""That of commits whose branch is not known. Any other branch's key is its name."""

_BYTEWISE_TEXT: Any = String().with_variant(String(collation="C"), "postgresql")


class EnvironmentRow(SQLModel, table=True):
    __tablename__ = "environments"

    hash: str = Field(primary_key=True)
    content: dict[str, Any] = json_column()


class SourceRow(SQLModel, table=True):
    __tablename__ = "sources"

    hash: str = Field(primary_key=True)
    text: str


class SourceUseRow(SQLModel, table=True):
    """Which projects have a source, for tokens that are limited to one project."""

    __tablename__ = "source_uses"

    hash: str = Field(primary_key=True, foreign_key="sources.hash")
    project_id: int = reference("projects.id", primary_key=True)


class CommitRow(SQLModel, table=True):
    __tablename__ = "commits"
    __table_args__ = (Index(None, "project_id", "parent"),)

    project_id: int = reference("projects.id", primary_key=True)
    sha: str = Field(primary_key=True)
    parent: str | None = None
    time: datetime | None = None
    position: int = Field(sa_type=BigInteger)


class RunRow(NumberedRow, table=True):
    __tablename__ = "runs"
    __table_args__ = (
        Index(None, "project_id", "sha"),
        Index(None, "project_id", "branch_key", "position"),
        NEVER_REUSE_IDS,
    )

    project_id: int = reference("projects.id", index=False)
    testbed_id: int = reference("testbeds.id", "RESTRICT")
    method: str
    purpose: Purpose = Field(sa_type=String)
    # No foreign key: jobs lie in a layer above.
    job_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    # An importer's name for this run, by which it knows a file that it has seen.
    fingerprint: str | None = Field(default=None, index=True)
    sha: str | None = None
    branch: str | None = None
    parent: str | None = None
    subject: str | None = None
    commit_time: datetime | None = None
    dirty: bool = False
    backfill: bool = False
    # Null unless the purpose is `track`.
    branch_key: str | None = None
    # Its place in history, in microseconds: the commit's, or with no commit the start.
    position: int = Field(sa_type=BigInteger)
    started_at: datetime
    received_at: datetime = Field(default_factory=now)
    environment_hash: str = Field(foreign_key="environments.hash")
    ceilings: dict[str, Any] | None = json_column(default=None)
    status_counts: dict[str, int] = json_column()


class SeriesRow(NumberedRow, table=True):
    __tablename__ = "series"
    __table_args__ = (Index(None, "sort_key", "id"), NEVER_REUSE_IDS)

    project_id: int = reference("projects.id")
    testbed_id: int = reference("testbeds.id", "RESTRICT")
    operation: str | None = Field(default=None, index=True)
    kernel: str
    builtin: bool
    params: dict[str, Any] = json_column()
    metric: str
    method: str
    unit: str
    direction: Direction | None = Field(default=None, sa_type=String)
    baseline: str | None = None
    baseline_key: str | None = None
    flops: float | None = None
    bytes: float | None = None
    precision: str | None = None
    # The hash of its identity when it was made or last renamed.
    key: str = Field(index=True)
    search_text: str
    sort_key: str = Field(sa_type=_BYTEWISE_TEXT)
    # The branch that is shown by default: main, once it has a point. Null while the
    # series has no history, and so is not listed.
    default_branch_key: str | None = None
    # Gone for every reader, while its results are removed a batch at a time.
    deleted: bool = Field(default=False, index=True)


class SeriesKeyRow(SQLModel, table=True):
    """A series' own key, and the aliases that renames and merges left."""

    __tablename__ = "series_keys"

    key: str = Field(primary_key=True)
    series_id: int = reference("series.id")
    # The operation, kernel and params that it stands for. Set once it has been an alias.
    name: dict[str, Any] | None = json_column(default=None)


class MergeRow(SQLModel, table=True):
    """A series that was merged into another: where its links lead, and what undoing it takes."""

    __tablename__ = "merges"

    id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    series_id: int = reference("series.id")
    series: dict[str, Any] = json_column()
    keys: list[str] = json_column()
    note_ids: list[int] = json_column()
    merged_at: datetime = Field(default_factory=now)


class ResultRow(NumberedRow, table=True):
    """What a chart needs of a result. History order is (position, started_us, id)."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_history", "series_id", "branch_key", "position", "started_us", "id"),
        NEVER_REUSE_IDS,
    )

    series_id: int = reference("series.id", index=False)
    run_id: int = reference("runs.id")
    # These four repeat the run's, so that one index yields a trend in order, with no join.
    branch_key: str | None = None
    position: int = Field(sa_type=BigInteger)
    started_us: int = Field(sa_type=BigInteger)
    dirty: bool
    variant: VariantName = Field(sa_type=String)
    status: Status = Field(sa_type=String)
    value: float | None = None
    # The reason, for a point that is left out of its trend.
    excluded: str | None = None
    # The key that it arrived under. Null when that is the series' own.
    alias: str | None = None
    source_hash: str | None = None
    vs_baseline: float | None = None
    share: float | None = None
    share_caveat: ShareCaveat | None = Field(default=None, sa_type=String)


# The other measures are only charted, so the model has no attribute for them.
for _name in RECORDED:
    if _name not in ResultRow.model_fields:
        table_of(ResultRow).append_column(Column(_name, Float))


class EvidenceRow(SQLModel, table=True):
    """The rest of a result, if there is more."""

    __tablename__ = "evidence"

    result_id: int = reference("results.id", primary_key=True)
    content: dict[str, Any] = json_column()


class SamplesRow(SQLModel, table=True):
    __tablename__ = "samples"

    result_id: int = reference("results.id", primary_key=True)
    # Little-endian float64.
    packed: bytes
    stored_at: datetime = Field(index=True)


class NoteRow(NumberedRow, table=True):
    __tablename__ = "notes"

    series_id: int = reference("series.id")
    result_id: int | None = reference("results.id", "SET NULL")
    text: str
    author: str
    created_at: datetime = Field(default_factory=now)


class DetectionQueueRow(NumberedRow, table=True):
    """These series have changed on the main branch, and detection has yet to look at them.

    Rows are only added and deleted, so ingest never waits for detection.
    """

    __tablename__ = "detection_queue"

    series_ids: list[int] = json_column()
    # The run that arrived. Null for an edit: an exclusion, a merge, a deletion.
    run_id: int | None = Field(default=None, sa_type=BigInteger)
