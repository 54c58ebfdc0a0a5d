"""A job and its tasks, as the server describes them."""

from typing import Literal

from pydantic import AwareDatetime

from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.requests import Placement, Priority
from kernelwatch.wire.results import Status
from kernelwatch.wire.runs import Commit, Purpose
from kernelwatch.wire.workers import Progress

JobStatus = Literal["queued", "running", "succeeded", "failed", "cancelled"]

FINISHED: tuple[JobStatus, ...] = ("succeeded", "failed", "cancelled")


class Task(WireModel):
    """A job on one testbed."""

    id: int
    status: JobStatus
    testbed: str | None
    """Null while any of several testbeds may still take it."""
    attempts: int
    queue_position: int | None = None
    """While queued: 1 is next."""
    waiting_reason: str | None = None
    """While queued: why it has not started, and the cure if it needs one."""
    deadline: AwareDatetime | None = None
    """The task fails if its testbed is still away at this time."""
    progress: Progress
    log: str = ""
    """The end of the log. Lists of jobs leave it out."""
    error: str | None = None
    run_id: int | None = None
    status_counts: dict[Status, int] = {}
    """How many results of each status its run has. A task succeeds even if they all fail."""
    started_at: AwareDatetime | None = None
    finished_at: AwareDatetime | None = None


class Job(WireModel):
    id: int
    status: JobStatus
    """`succeeded` when every task ran to its end, whatever the results say."""
    title: str
    """What is measured, in a few words."""
    project: str
    purpose: Purpose
    priority: Priority
    placement: Placement
    testbeds: list[str]
    """The names and labels that were asked for."""
    commit: Commit | None = None
    submitted_by: str
    created_at: AwareDatetime
    finished_at: AwareDatetime | None = None
    waiting_reason: str | None = None
    """That of the first task that is queued."""
    error: str | None = None
    """That of the first task that failed."""
    tasks: list[Task]
    version: str
    """Changes when anything here does. Pass it as `after` to wait for the next change."""

    @property
    def finished(self) -> bool:
        return self.finished_at is not None
