"""The protocol between a worker and the server. Every call can be repeated safely."""

from pydantic import Field

from kernelwatch.wire.devices import Device
from kernelwatch.wire.fields import Line, Name, Text, WireModel
from kernelwatch.wire.requests import JobRequest, Part
from kernelwatch.wire.runs import Environment, Run

PROTOCOL = 1
"""It rises when a worker comes to need something that an earlier server lacks."""
CELERY_TASK = "kernelwatch.run_task"


class Registration(WireModel):
    """`POST /workers`, at start and whenever any of this changes."""

    id: Name
    """Chosen by the worker, and new for each process."""
    protocol: int = Field(ge=1)
    version: Name
    host: Name
    device: Device
    testbed: Name
    pooled: bool = False
    """The testbed was named by hand, so several cards of one model may share it."""
    labels: dict[Name, Name] = Field(default={}, max_length=64)
    allow_host_code: bool = False
    environment: Environment = {}
    problem: Line | None = None
    """Why the worker takes no tasks for now: a failed self-test, a card in use."""


class Welcome(WireModel):
    queue: str
    """The Celery queue on which `CELERY_TASK` is published for this worker, with a task's id."""
    lease_s: float


class Poll(WireModel):
    """`POST /workers/{id}/poll` shows that the worker lives, and waits for a task to claim."""

    wait_s: float = Field(default=0, ge=0, le=30)


class Waiting(WireModel):
    task_id: int | None


class Claim(WireModel):
    """`POST /workers/{id}/claim` takes the most urgent task, or answers 204."""

    lease: Name
    """A secret chosen by the worker. Repeating it returns the same task."""


class Assignment(WireModel):
    task_id: int
    job_id: int
    request: JobRequest
    part: Part | None = None


class Progress(WireModel):
    done: int = Field(default=0, ge=0, le=10**6)
    total: int = Field(default=0, ge=0, le=10**6)
    current: Line = ""


class Heartbeat(WireModel):
    """`POST /tasks/{id}/heartbeat`. 409 means that the task is no longer this worker's."""

    lease: Name
    progress: Progress = Progress()
    log: Text = ""
    """The end of the task's log so far."""


class Report(WireModel):
    """`POST /tasks/{id}/report` ends a task. 409 on `lease`: it is no longer this worker's."""

    lease: Name
    run: Run | None = None
    error: Text | None = None
    """Why the task did not run to its end. The results in `run` are kept all the same."""
    log: Text = ""
