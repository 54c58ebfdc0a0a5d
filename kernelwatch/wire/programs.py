"""A program's files on their way to a worker, and where its GPU time went."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from kernelwatch.wire.fields import KernelName, Name, RequestModel, Storable, WireModel

PROCESS_METHOD = "program"
"""Of what an untraced process gives: wall time, the program's own figures, energy and memory."""
TRACE_METHOD = "cupti"
PROGRAM_METHODS = (PROCESS_METHOD, TRACE_METHOD)

# The `kernel` of a program's own series. Each has a space, which no GPU function's name has.
WALL_TIME = "wall time"
GPU_TIME = "GPU time"
GPU_ENERGY = "GPU energy"
PEAK_MEMORY = "peak memory"
HOST_COPIES = "host copies"
OTHER_KERNELS = "other kernels"

MAX_TREE_FILES = 10_000
MAX_TREE_BYTES = 20 * 2**20
MAX_LISTED_KERNELS = 300


def is_part_of_program(method: str, kernel: str) -> bool:
    """Such a series may begin or end at any commit, and `GPU time` accounts for it."""
    return method == TRACE_METHOD and kernel != GPU_TIME


class TreeFile(RequestModel):
    content: Annotated[str, StringConstraints(max_length=2 * MAX_TREE_BYTES), Storable]
    """For a link, its target."""
    base64: bool = False
    mode: Literal["file", "executable", "link"] = "file"


class KernelShare(WireModel):
    """All launches of one name. With a range, `count` and `total_s` are for one step."""

    name: KernelName
    """The `kernel` of its series."""
    count: float
    median_s: float
    total_s: float
    share: float
    """Of the GPU time."""
    pooled: bool = False
    """It has no series of its own, and counts in `other kernels`."""


class Copies(WireModel):
    """Between the host and the GPU. With a range, for one step."""

    direction: Literal["to_device", "to_host"]
    count: float
    bytes: float
    total_s: float


class Breakdown(WireModel):
    """On the result whose `kernel` is `GPU time`."""

    gpu_s: float
    """Kernels, memsets and copies within the GPU, added up."""
    idle_share: float | None = None
    """Of the time from the first work on the GPU to the last."""
    range: Name | None = None
    steps: int | None = None
    """How many ranges were counted in each process."""
    kernels: list[KernelShare] = Field(default=[], max_length=MAX_LISTED_KERNELS)
    """The costliest first."""
    unlisted: int = 0
    """How many further kernels there were."""
    copies: list[Copies] = Field(default=[], max_length=2)


class TracedKernel(WireModel):
    """On the result of one kernel of a trace. The launch is its costliest."""

    count: float
    median_s: float
    share: float
    launch_shapes: int
    """How many grids and blocks it was launched with."""
    grid: tuple[int, int, int] | None = None
    block: tuple[int, int, int] | None = None
    registers: int | None = None
    shared_bytes: int | None = None
    local_bytes: int | None = None


class KernelShift(WireModel):
    """One kernel's part in a change of a program's GPU time. A time is that of all its launches."""

    name: KernelName
    before_s: float | None
    """Null for a kernel that came."""
    after_s: float | None
    """Null for one that went."""
    before_count: float
    after_count: float

    @property
    def cost_s(self) -> float:
        return (self.after_s or 0) - (self.before_s or 0)
