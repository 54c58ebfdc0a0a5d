"""What the worker records about a result besides its time. An unknown value is null."""

from typing import Literal

from pydantic import Field

from kernelwatch.wire.fields import KernelName, Line, Name, WireModel
from kernelwatch.wire.params import Params

MAX_BUILD_FILES = 500
MAX_FUNCTIONS = 16


class Counts(WireModel):
    """The least work that the operation needs, from its definition and not from counters."""

    flops: float | None = Field(default=None, ge=0)
    bytes: float | None = Field(default=None, ge=0)
    written_bytes: float | None = Field(default=None, ge=0)
    """The part of `bytes` that is written."""
    precision: Name | None = None
    """The arithmetic that the case allows: tf32, or a dtype such as f32, bf16 or e4m3."""


class Timing(WireModel):
    uncertainty: float | None = None
    """Half the 95% interval of the median, as a share of it."""
    warm_s: float | None = None
    """The median with the cache left as the previous call left it."""
    host_s: float | None = None
    """What the CPU spends to issue one call."""
    first_call_s: float | None = None
    compile_s: float | None = None
    floor_s: float | None = None
    """What the same timer reads for an empty kernel. It is not subtracted."""
    host_bound: bool = False
    """The GPU waited for the CPU during a call, so the value includes host time."""


class Accuracy(WireModel):
    error: float | None = None
    """Norm of the difference from the float64 reference, over the reference's norm."""
    worst_element: float | None = None
    """The largest difference, over that element's size plus the typical element's."""
    tolerance: float | None = None
    varies: bool | None = None
    """Two calls on the same inputs gave different bits."""


class Launch(WireModel):
    entry: KernelName
    grid: tuple[int, int, int]
    block: tuple[int, int, int]
    registers: int
    shared_bytes: int
    """Static plus dynamic, for one block."""
    local_bytes: int
    """For one thread: spills, and arrays indexed at run time."""
    blocks_per_sm: int
    occupancy: float
    """Theoretical: resident warps over the most that a multiprocessor holds."""
    limiter: Literal["registers", "shared_memory", "blocks", "warps"]


class Tuning(WireModel):
    """One point of a sweep."""

    values: Params
    value_s: float | None = None
    message: Line | None = None
    """Why it has no time."""


class MachineCode(WireModel):
    """One GPU function, as it ran."""

    name: KernelName
    hash: Name
    """Of its instructions."""
    registers: int | None = None
    local_bytes: int | None = None
    """For one thread: spills, and arrays indexed at run time."""
    listing: Name | None = None
    """The SHA-256 of its SASS, a text of the run."""


class Build(WireModel):
    compiler: Name | None = None
    flags: list[Line] = Field(default=[], max_length=200)
    source: Line | None = None
    """The path of the kernel's own file, one of `files`."""
    files: dict[Line, Name] = Field(default={}, max_length=MAX_BUILD_FILES)
    """The SHA-256 of the UTF-8 text of that file and of each local file that it uses, by path."""
    index: Name | None = None
    """For a program, in place of `files`: the SHA-256 of a text that holds them as JSON."""
    source_hash: Name | None = None
    """Changes when those files, the flags or the launch configuration do."""
    tuning: Params = {}
    """The point of the sweep that won, or the configuration that a Triton kernel ran with."""
    code: list[MachineCode] = Field(default=[], max_length=MAX_FUNCTIONS)
    sweep: list[Tuning] = Field(default=[], max_length=256)


class Conditions(WireModel):
    """The state of the device while it was being timed."""

    clock_mhz: float | None = None
    max_clock_mhz: float | None = None
    memory_clock_mhz: float | None = None
    clocks_locked: bool | None = None
    temperature_c: float | None = None
    power_w: float | None = None
    throttle_reasons: list[Name] | None = Field(default=None, max_length=32)
    stays_throttled: bool | None = None
    """The clock stayed low under a light load afterwards. Tried only after a deep dip."""
    other_processes: int | None = None


Fault = Literal[
    "compile",
    "arguments",
    "wrong_answer",
    "unwritten",
    "out_of_bounds",
    "input_changed",
    "crash",
    "timeout",
    "out_of_memory",
    "impossible",
    "exception",
]
