"""The interface that each back end (CUDA, CPU) implements for checking and timing."""

import math
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from kernelwatch.wire.evidence import Counts, Launch
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import Contender
from kernelwatch_kernels.library import Call
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.machine_code.cubin import Function
from kernelwatch_worker.measuring.buffer import Buffer


def _nothing() -> None:
    return None


@dataclass(frozen=True)
class Compiled:
    compiler: str | None = None
    flags: list[str] = field(default_factory=list)
    seconds: float | None = None


@dataclass(frozen=True)
class Runner:
    """A kernel that is ready to call. Only `call` is timed."""

    call: Call
    stage: Call = _nothing
    """After the inputs change: copy those that live in constant memory, or run `setup`."""
    collect: Call = _nothing
    """After a call: copy what it returned into the outputs."""
    prepare: Call = _nothing
    """Before every call."""
    spoil: Call = _nothing
    """Copy the outputs back into what it returned, which it may have kept to return again."""
    views: Callable[[], list[int]] = list
    """Where the arrays that it returned begin."""
    setup_takes: set[str] = field(default_factory=set)
    launches: list[Launch] = field(default_factory=list)


@dataclass
class Inspected:
    """What a kernel turned out to run."""

    functions: list[tuple[str, Function]] = field(default_factory=list)
    """Each with its name."""
    launches: list[Launch] = field(default_factory=list)
    tuning: dict[str, ParamValue] = field(default_factory=dict)
    compiler: str | None = None


class Repeatable(Protocol):
    runner: Runner

    def restore(self) -> None: ...

    def call(self) -> None: ...


class Sample(NamedTuple):
    seconds: float
    host_s: float
    gate_held: bool
    """The whole call was queued before the device began it."""


class Difference(NamedTuple):
    sum_of_squares: float
    """Of the differences; NaN if any is. That of a masking value is scaled to a typical one's."""
    worst: float
    """The largest |got - wanted| / (|wanted| + typical); infinite for a NaN."""
    worst_index: int
    wrong: int
    unwritten: int
    """Wrong elements whose bits are unchanged since before the call."""


class Region(NamedTuple):
    """`rows` runs of `width` elements, `pitch` apart, from element `start`."""

    start: int
    rows: int
    width: int
    pitch: int


class Scale(NamedTuple):
    """What an output's differences are measured against."""

    typical: float
    masks_from: float = math.inf
    """Values of this magnitude and more, such as -1e9, say nothing about the size of the rest."""


class Groups(NamedTuple):
    """An array seen as `[outer, length, inner]`, to be summed over `length`. Its end may be cut."""

    outer: int
    length: int
    inner: int


class Timer(Protocol):
    method: str

    def sample(self, call: Call, *, cold: bool, gated: bool) -> Sample: ...

    def floor_s(self) -> float | None: ...

    def stray_s(self, call: Call) -> float:
        """How long the device stays busy after the timed stream has finished the call."""

    def closed_gate(self) -> AbstractContextManager[None]:
        """Work queued on the timed stream inside this block starts only when the block exits."""


class Memory(Protocol):
    """Device memory, and the operations on it that checking needs."""

    torch_device: str

    def free_bytes(self) -> int: ...

    def allocate(self, size: int) -> Array: ...

    def release(self) -> None:
        """Free cached memory, between cases."""

    def to_host(self, array: Array) -> Array: ...

    def from_host(self, array: Array) -> Array: ...

    def view(self, address: int, size: int, owner: object) -> Array:
        """Another library's memory as bytes, which keep `owner` alive."""

    def address(self, array: Array) -> int: ...

    def empty_float64(self, elements: int) -> Array: ...

    def poison(self, buffer: Buffer) -> None:
        """Fill the buffer and its guard bands with its NaN pattern."""

    def spoil(self, buffer: Buffer, stride: int) -> None:
        """Fill every `stride`-th element with `SPOILED_BYTE`."""

    def multiply(self, buffer: Buffer, factor: float) -> None: ...

    def randomize(self, buffer: Buffer, seed: int, normal: bool, low: float, span: float) -> None:
        """`low + span * r`, with r normal or else uniform in [0, 1); rounded down for integers."""

    def copy(self, target: Buffer, source: Buffer) -> None: ...

    def zero(self, buffer: Buffer) -> None: ...

    def widen(self, buffer: Buffer, region: Region) -> Array:
        """A flat float64 copy."""

    def checksum(self, buffer: Buffer) -> Array:
        """Stays on the device, so that computing it does not synchronise."""

    def all_finite(self, buffer: Buffer) -> bool: ...

    def sum_of_squares(self, values: Array) -> float:
        """Ignores values that are not finite."""

    def difference(
        self, got: Buffer, wanted: Array | None, start: Buffer | None, scale: Scale, bound: float
    ) -> Difference:
        """Compares an output with its reference.

        `start` is what `got` held before the call, or None if it was poisoned. With no `wanted`,
        only unwritten elements count as wrong.
        """

    def group_sums(self, got: Buffer, wanted: Array, masks_from: float, groups: Groups) -> Array:
        """Four host arrays: each group's squares of `got - wanted`, `wanted` and `got`, and size.

        Masking values are left out, and the size counts only what is not zero in `wanted`.
        """


class Backend(Protocol):
    @property
    def hardware(self) -> Hardware: ...

    @property
    def memory(self) -> Memory: ...

    @property
    def timer(self) -> Timer: ...

    def environment(self) -> dict[str, ParamValue]: ...

    def compile(self, contender: Contender) -> Compiled: ...

    def load(self, contender: Contender, buffers: Mapping[str, Buffer]) -> Runner: ...

    def inspect(self, contender: Contender, loaded: Repeatable) -> Inspected: ...

    def synchronize(self) -> None: ...

    def fatal_fault(self) -> str | None:
        """The error that has made the device unusable for this process, if any."""

    def min_seconds(self, counts: Counts) -> float:
        """A lower bound on the time of any correct kernel on this device."""
