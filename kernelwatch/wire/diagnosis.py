"""What is concluded from a result's evidence."""

from typing import Literal

from pydantic import Field

from kernelwatch.wire.fields import KernelName, Line, Name, WireModel

ShareCaveat = Literal["lower_bound", "implausible"]
"""Why a share of the limit cannot be taken as it reads: its FLOPs are not counted, or it is so far
above the limit that it means nothing."""


class Ceilings(WireModel):
    """The limits of a testbed, as measured on it."""

    read_gb_per_s: float | None = None
    copy_gb_per_s: float | None = None
    """Bytes read plus bytes written."""
    peak_gflops: dict[Name, float] = Field(default={}, max_length=32)
    """Without tensor cores, by precision."""
    tensor_peak_gflops: dict[Name, float] = Field(default={}, max_length=32)
    launch_floor_s: float | None = None


class Rates(WireModel):
    """Derived from the operation's counts, not from hardware counters."""

    gflops: float | None = None
    gb_per_s: float | None = None
    intensity: float | None = None
    """FLOPs for each byte."""
    bound: Literal["memory", "compute"] | None = None
    memory_share: float | None = None
    compute_share: float | None = None
    share: float | None = None
    """How much of its bound the result reaches; 1 is the limit."""


class Finding(WireModel):
    kind: Name
    message: Line
    """One sentence, with the numbers."""
    next_step: Line
    question: Line | None = None
    """On a finding of kind `answer`: the suite's question."""


class Counters(WireModel):
    """One launch under Nsight Compute. A counter that the GPU lacks is null."""

    name: KernelName
    blocks: int | None = None
    threads: int | None = None
    """In one block."""
    profiled_s: float | None = None
    """Under the profiler, so never the tracked time."""
    registers: float | None = None
    instructions: float | None = None
    """Executed by warps."""
    dram_bytes: float | None = None
    dram_share: float | None = None
    sm_share: float | None = None
    tensor_share: float | None = None
    achieved_occupancy: float | None = None
    load_sectors: float | None = None
    load_efficiency: float | None = None
    """The share of each 32-byte sector that was asked for; 0 with no ordinary loads."""
    store_sectors: float | None = None
    store_efficiency: float | None = None
    local_sectors: float | None = None
    """Loaded from local memory."""
    bank_conflicts: float | None = None
    shared_wavefronts: float | None = None


class Hazard(WireModel):
    """What compute-sanitizer reported."""

    description: Line
    places: list[Line] = Field(default=[], max_length=8)
    """Each as `file:line`."""


class Check(WireModel):
    """One tool's pass over one result."""

    ran: bool
    note: Line | None = None
    """Why it did not run, or what it left out."""
    cure: Line | None = None
    hazards: list[Hazard] = Field(default=[], max_length=16)


class Diagnosis(WireModel):
    """The evidence of a `diagnose` pass. A check is null where it does not apply."""

    profile: Check | None = None
    memcheck: Check | None = None
    racecheck: Check | None = None
    launches: list[Counters] = Field(default=[], max_length=64)


class Figure(WireModel):
    """One number of two results that are set side by side."""

    name: str
    unit: str
    """As `s`, `GB/s`, `bytes`, `count`, `ratio`, or `share` for a part of 1."""
    before: float | None
    after: float | None
    before_caveat: ShareCaveat | None = None
    after_caveat: ShareCaveat | None = None
    """Only a share of the limit has these."""
