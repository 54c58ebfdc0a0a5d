from datetime import datetime
from typing import Any, Literal

from sqlalchemy import String, UniqueConstraint
from sqlmodel import Field

from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    NumberedRow,
    json_column,
    now,
    reference,
)
from kernelwatch_app.repositories.requests import Following

CommitState = Literal["waiting", "measured", "failing", "not_measured", "left_out", "cancelled"]
ProblemKind = Literal["remote", "branch", "measuring"]


class RepositoryRow(NumberedRow, table=True):
    __tablename__ = "repositories"
    __table_args__ = (UniqueConstraint("project", "url"), NEVER_REUSE_IDS)

    project: str
    url: str
    settings: dict[str, Any] = json_column()
    hook_secret: str
    # Each poll and edit raises it. A poll that finds it changed when it ends stores nothing.
    version: int = 0
    # The branch's name and its newest commit, at the last poll that worked.
    branch: str | None = None
    tip: str | None = None
    polled_at: datetime | None = None
    # Null while it is paused.
    next_poll_at: datetime | None = None
    failed_polls: int = 0
    poll_error: str | None = None
    # The problem that people have been told of, and how many messages there have been.
    told: ProblemKind | None = Field(default=None, sa_type=String)
    messages: int = 0

    @property
    def following(self) -> Following:
        return Following.model_validate(self.settings)


class ChosenCommitRow(NumberedRow, table=True):
    """A commit that a poll chose to measure."""

    __tablename__ = "chosen_commits"
    __table_args__ = (UniqueConstraint("repository_id", "sha"), NEVER_REUSE_IDS)

    repository_id: int = reference("repositories.id", index=False)
    sha: str
    subject: str | None
    state: CommitState = Field(sa_type=String, index=True)
    job_id: int | None = reference("jobs.id", "SET NULL")
    # It stays while the job is tried again.
    error: str | None = None
    attempts: int = 1
    retry_at: datetime | None = Field(default=None, index=True)
    created_at: datetime = Field(default_factory=now)
