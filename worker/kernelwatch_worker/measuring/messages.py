"""What the supervisor and its child tell each other: a file one way, JSON lines the other."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from kernelwatch.wire.devices import Device
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Fault
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Environment


class Culprit(BaseModel):
    """What ended an earlier child, and is left out by the next."""

    case: int
    contender: int | None
    fault: Fault
    message: str


class Order(BaseModel):
    device: Device
    request: JobRequest | None
    """With none, the child only shows that the device works."""
    first_case: int = 0
    culprits: list[Culprit] = []
    ceilings: bool = False
    """Measure the device's ceilings, and nothing else."""


class Ready(BaseModel):
    kind: Literal["ready"] = "ready"
    method: str
    environment: Environment
    cases: list[str]


class Step(BaseModel):
    """Sent before each thing that could hang or crash, so that the blame falls on it."""

    kind: Literal["step"] = "step"
    case: int
    contender: int | None
    doing: str
    timeout_s: float


class CaseDone(BaseModel):
    kind: Literal["case"] = "case"
    results: list[Result]
    environment: Environment


class CeilingsDone(BaseModel):
    kind: Literal["ceilings"] = "ceilings"
    ceilings: Ceilings
    disturbed: str | None
    """Why they may be too low to keep."""


class Stopped(BaseModel):
    """The child cannot go on. After a step, that step is to blame; before any, the task fails."""

    kind: Literal["stopped"] = "stopped"
    reason: str


Message = Annotated[Ready | Step | CaseDone | CeilingsDone | Stopped, Field(discriminator="kind")]
MESSAGES: TypeAdapter[Message] = TypeAdapter(Message)
