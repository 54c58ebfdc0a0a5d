"""What a format's reader yields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import Direction, Status

STRAY_LINE = "not a row of the table"
TOTAL = "sums up other rows"
NOT_A_KERNEL = "a copy, a fill or a page fault, not a kernel"

GpuKey = tuple[str | None, str | None]


@dataclass(frozen=True, slots=True)
class Origin:
    """Where and when values were measured. Those of one origin make one run."""

    gpu: str | None = None
    gpu_index: str | None = None
    testbed: str | None = None
    project: str | None = None
    method: str | None = None
    started_at: datetime | None = None
    sha: str | None = None
    branch: str | None = None
    committed_at: datetime | None = None
    subject: str | None = None
    dirty: bool = False
    entry: int | None = None
    """The place in a history."""
    environment: Mapping[str, ParamValue] | None = field(default=None, compare=False)

    @property
    def gpu_key(self) -> GpuKey:
        """What tells the GPUs of one file apart."""
        return self.testbed or self.gpu, self.gpu_index


@dataclass(slots=True)
class Measurement:
    where: str
    name: str
    """As the file wrote it."""
    value: float | None
    unit: str | None
    origin: Origin = field(default_factory=Origin)
    kernel: str | None = None
    """When it is not the whole name."""
    operation: str | None = None
    params: Mapping[str, ParamValue] = field(default_factory=dict)
    details: Mapping[str, ParamValue] = field(default_factory=dict)
    """Such as the grid. These become params only where they alone tell two cases apart."""
    metric: str | None = None
    direction: Direction | None = None
    """For a unit that implies none."""
    status: Status = "unchecked"
    message: str | None = None
    samples: Sequence[float] = ()
    builtin: bool = False
    evidence: Mapping[str, Any] | None = None
    """Further fields of its result."""


@dataclass(frozen=True)
class LeftOutItem:
    name: str
    reason: str


Items = Iterator[Measurement | LeftOutItem]


def environment_of(fields: Mapping[str, object], *names: str) -> dict[str, ParamValue]:
    """Those of the named fields that are set, for a run's environment."""
    return {name: str(fields[name])[:200] for name in names if fields.get(name)}
