"""What is concluded from a result's evidence."""

from typing import Literal

from pydantic import Field

from kernelwatch.wire.fields import Line, Name, WireModel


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
