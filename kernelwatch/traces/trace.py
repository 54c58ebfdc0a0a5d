"""The GPU work of one process, added up in memory that does not grow with its launches."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

DEVICE_COPY = "device copies"
DEVICE_MEMSET = "device memsets"

_MAX_SAMPLE = 128


class Activity(NamedTuple):
    """One kernel with one launch shape, or one direction of copying."""

    name: str
    """Demangled. Copies within the GPU and memsets are kernels, with the two names above."""
    kind: Literal["kernel", "to_device", "to_host"] = "kernel"
    grid: tuple[int, int, int] | None = None
    block: tuple[int, int, int] | None = None
    registers: int | None = None
    shared_bytes: int | None = None
    local_bytes: int | None = None
    symbol: str = ""
    """Its name in the cubin."""


@dataclass(slots=True)
class Durations:
    count: int = 0
    total_s: float = 0.0
    first_s: float = 0.0
    bytes: float = 0.0
    sample: list[float] = field(default_factory=list)
    """Every `stride`th duration."""
    stride: int = 1

    def extend(self, durations_s: Sequence[float]) -> None:
        if not self.count:
            self.first_s = durations_s[0]
        self.sample += durations_s[-self.count % self.stride :: self.stride]
        self.count += len(durations_s)
        self.total_s += sum(durations_s)
        while len(self.sample) > _MAX_SAMPLE:
            # By three, or a kernel that alternates between two sizes would show only one.
            self.sample, self.stride = self.sample[::3], self.stride * 3


@dataclass
class Trace:
    activities: dict[Activity, Durations] = field(default_factory=dict)
    steps: int | None = None
    """How many ranges the work is from, warm-up left out. None for a whole process."""
    idle_share: float | None = None

    def add(self, activity: Activity, durations_s: Sequence[float], size_bytes: float = 0) -> None:
        """One or more launches, in the order in which they ran."""
        durations = self.activities.setdefault(activity, Durations())
        durations.extend(durations_s)
        durations.bytes += size_bytes

    def mean_s(self, activity: Activity) -> float:
        """In a whole process, a kernel's first launch is its warm-up."""
        each = self.activities[activity]
        if self.steps is None and each.count > 1 and activity.kind == "kernel":
            return (each.total_s - each.first_s) / (each.count - 1)
        return each.total_s / each.count

    def count(self, activity: Activity) -> float:
        """In one step, if there are steps."""
        return self.activities[activity].count / (self.steps or 1)
