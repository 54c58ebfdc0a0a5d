"""Two sets of results, row by row, and whether the second may pass."""

from typing import Literal

from pydantic import Field

from kernelwatch.wire.diagnosis import Figure
from kernelwatch.wire.evidence import Fault
from kernelwatch.wire.fields import KernelName, WireModel
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.programs import KernelShift
from kernelwatch.wire.results import Direction, Result, Status
from kernelwatch.wire.series import Difference

Verdict = Literal[
    "broken", "slower", "missing", "inconclusive", "failing", "faster", "fixed", "new", "same"
]
"""In the order of a report. `broken` fails now and did not; `failing` did so before too."""
NoiseSource = Literal["interleaved", "history", "samples", "assumed"]
Strictness = Literal["missing", "inconclusive"]
Outcome = Literal["pass", "fail", "nothing_compared"]
"""`nothing_compared` is every case in which the gate could not tell. `doubts` says why."""

DEFAULT_THRESHOLD = 0.02


class Gate(WireModel):
    threshold: float = Field(default=DEFAULT_THRESHOLD, ge=0, le=1000)
    """The least change that counts, as a share: 0.02 is 2%."""
    allow: list[KernelName] = Field(default=[], max_length=200)
    """Kernels that cannot fail the gate, by name or by a pattern with `*`."""
    fail_on: list[Strictness] = Field(default=[], max_length=8)


class RowSide(WireModel):
    status: Status
    value: float | None
    """The median, where the side has several runs."""
    runs: int
    message: str | None = None
    fault: Fault | None = None
    result_id: int | None = None
    series_id: int | None = None
    taken_from: str | None = None
    """The earlier commit or run whose value this is, where the side has none of its own."""


class ComparisonRow(WireModel):
    testbed: str | None
    """Null when the sides are of different testbeds."""
    operation: str | None
    kernel: str
    params: dict[str, ParamValue]
    metric: str
    unit: str
    direction: Direction | None
    is_baseline: bool
    base: RowSide | None
    head: RowSide | None
    verdict: Verdict
    change: float | None = None
    """Of the value, as a share of the base's: 0.03 is 3% more. Null from a base of 0."""
    margin: float | None = None
    """The largest change that noise alone would explain."""
    noise_source: NoiseSource | None = None
    note: str | None = None
    fails: bool = False
    allowed: bool = False
    """It would fail the gate, but its kernel is allowed to."""
    stands_for: int = Field(default=1, exclude=True)
    """Itself, and the rows of its kernel and verdict that an abridged comparison leaves out."""


class Comparison(WireModel):
    base: str
    head: str
    outcome: Outcome
    summary: str
    gate: Gate
    counts: dict[Verdict, int]
    doubts: list[str] = []
    """Why it could not tell."""
    warnings: list[str]
    rows: list[ComparisonRow]


class SourceDiff(WireModel):
    path: str
    diff: str
    """In unified format."""


class SideBySide(WireModel):
    before: Result
    after: Result
    figures: list[Figure]
    """Counters are there for a result that was diagnosed."""
    launch: list[Difference]
    """Block, grid, compiler, flags and tuning, where they differ."""
    environment: list[Difference]
    sources: list[SourceDiff]
    machine_code: list[str] = []
    """What changed in it, as phrases."""
    instructions: list[Figure] = []
    """How many of each opcode the SASS holds. Those that changed most come first."""
    sass: list[SourceDiff] = []
    """With the numbers of registers and labels left out."""
    kernels: list[KernelShift] = []
    """For a program's GPU time: where it went, the costliest first."""
