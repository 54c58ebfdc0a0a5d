"""Messages between the supervisor and its child: an order file in, JSON lines out."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Fault
from kernelwatch.wire.params import Params
from kernelwatch.wire.requests import JobRequest, Part
from kernelwatch.wire.results import Result, VariantName
from kernelwatch.wire.runs import Environment


class EarlierFailure(BaseModel):
    """A crash or hang that ended an earlier child. The next child skips that contender."""

    case: int
    contender: int | None
    fault: Fault
    message: str


class ToolCall(BaseModel):
    """One call, for a profiler or a sanitizer to watch."""

    operation: str
    params: Params
    kernel: str
    variant: VariantName
    tuning: Params
    first_blocks: bool
    timeout_s: float


class Order(BaseModel):
    device: Device
    request: JobRequest | None
    """If None, the child only tests that the device works."""
    check_clock: bool = False
    """Stop if the device is unfit to measure."""
    part: Part | None = None
    first_case: int = 0
    earlier_failures: list[EarlierFailure] = []
    ceilings: bool = False
    """Measure the device's ceilings, and nothing else."""
    tool_calls: list[ToolCall] = []
    """Make these calls, and measure nothing."""
    profiled: bool = False


class Ready(BaseModel):
    kind: Literal["ready"] = "ready"
    method: str
    environment: Environment
    cases: list[str]


class Checkpoint(BaseModel):
    """Sent before each step that could hang or crash, so that a failure can be attributed to it."""

    kind: Literal["checkpoint"] = "checkpoint"
    case: int
    contender: int | None
    doing: str
    timeout_s: float


class CaseDone(BaseModel):
    kind: Literal["case"] = "case"
    results: list[Result]
    texts: list[str] = []
    environment: Environment


class CeilingsDone(BaseModel):
    kind: Literal["ceilings"] = "ceilings"
    ceilings: Ceilings
    disturbed: str | None
    """Why they may be too low to cache."""


class Calling(BaseModel):
    kind: Literal["calling"] = "calling"
    buffers: dict[int, str]
    """Buffer names by device address."""


class Called(BaseModel):
    kind: Literal["called"] = "called"


class Stopped(BaseModel):
    """The child cannot continue. The last checkpoint is blamed; with none, the task fails."""

    kind: Literal["stopped"] = "stopped"
    reason: str


Message = Annotated[
    Ready | Checkpoint | CaseDone | CeilingsDone | Calling | Called | Stopped,
    Field(discriminator="kind"),
]
MESSAGES: TypeAdapter[Message] = TypeAdapter(Message)
