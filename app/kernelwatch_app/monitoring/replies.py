from typing import Literal

from pydantic import AwareDatetime

from kernelwatch.wire.devices import Backend, Device
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.runs import Environment

WorkerState = Literal["busy", "idle", "unfit", "paused", "offline"]


class FleetWorker(WireModel):
    id: str
    state: WorkerState
    host: str
    version: str
    device: Device
    labels: dict[str, str]
    allow_host_code: bool
    paused: bool
    problem: str | None
    """Why it is `unfit`: a failed self-test, or a card in use."""
    job_id: int | None
    """The job that runs on its device."""
    last_seen_at: AwareDatetime


class Testbed(WireModel):
    id: int
    name: str
    backend: Backend | None
    """Null, as `model` is, for a testbed that is known only from posted runs."""
    model: str | None
    state: WorkerState
    """That of its most active worker."""
    online: bool
    pooled: bool
    """It was named by hand, so several cards of one model may share it."""
    queued_tasks: int
    """How many waiting tasks it could run."""
    workers: list[FleetWorker]
    environment: Environment
    """That of its latest run, or before any, what a worker reported."""
    ceilings: Ceilings | None
    """The latest that a run carried."""
    last_run_at: AwareDatetime | None
    notice: str | None
    """That a card of it is unfit, or else the latest change of power mode from or to it."""
