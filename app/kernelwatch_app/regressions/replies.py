"""Regressions and changes as the API and the webhook show them."""

from datetime import datetime
from typing import Literal

from kernelwatch.wire.comparisons import SourceDiff
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.programs import KernelShift
from kernelwatch.wire.results import Direction
from kernelwatch.wire.series import Difference
from kernelwatch_app.detection import Cause, Outcome

ChangeKind = Literal["level", "failure"]
State = Literal["open", "acknowledged", "expected", "noise", "fixed"]
ChangeState = Literal["standing", "recovered", "withdrawn"]

ACTIVE: tuple[State, ...] = ("open", "acknowledged")


class ChangedSeries(WireModel):
    id: int
    operation: str | None
    kernel: str
    params: dict[str, ParamValue]
    testbed: str
    metric: str
    unit: str
    direction: Direction | None


class Change(WireModel):
    id: int
    series: ChangedSeries
    regression_id: int | None
    kind: ChangeKind
    """`failure`: the kernel turned incorrect, or stopped compiling or running."""
    state: ChangeState
    """`withdrawn`: later points, or an exclusion, showed that there was no change."""
    worse: bool
    cause: Cause
    confirmed: bool
    before: float
    after: float | None
    effect: float | None
    """Signed: 0.03 when the value rose by 3%."""
    present: float | None
    """The series' level now, if a part of the change has been undone."""
    noise: float
    """Run-to-run relative sigma."""
    before_result_id: int
    after_result_id: int
    """The first point at the new level."""
    failure: str | None
    """How the kernel fails, as `is incorrect`."""
    gradual: bool
    """It crept in between the two results, and no one commit is to blame."""
    muted: bool


class Family(WireModel):
    """The changes of one operation or, with none, of kernels whose names begin alike."""

    name: str
    kind: ChangeKind
    testbeds: list[str]
    change_count: int
    least_effect: float | None
    greatest_effect: float | None


class SilentSeries(WireModel):
    """It was measured regularly, and no longer is."""

    series: ChangedSeries
    project: str
    measured_at: datetime
    overdue_at: datetime


class Confirmation(WireModel):
    """A point that looked slow, and what measuring it again showed."""

    result_id: int
    outcome: Outcome
    job_id: int | None
    base_s: float | None
    head_s: float | None
    """This and `base_s` are in the series' unit, which for a time is seconds."""
    reason: str | None
    """Why it is inconclusive."""


class SeriesChanges(WireModel):
    changes: list[Change]
    confirmations: list[Confirmation]


class RangeEnd(WireModel):
    run_id: int
    started_at: datetime
    sha: str | None
    subject: str | None
    parent: str | None
    """When the bad end's is the good end, the range is that one commit."""
    url: str | None
    """The commit's page, if the project has a `commit_url`."""


class Range(WireModel):
    good: RangeEnd
    bad: RangeEnd


class Regression(WireModel):
    id: int
    project: str
    state: State
    cause: Cause
    title: str
    range: Range
    opened_at: datetime
    closed_at: datetime | None
    change_count: int
    changes: list[Change]
    """The gravest first. A list or an alert has the first 100, a regression's own page 2,000."""
    families: list[Family]
    """The gravest first, 20 at most. Like the title, they leave out what is over or muted."""


class TriageEntry(WireModel):
    state: State
    note: str
    created_at: datetime
    author: str | None
    """A token's name, or null when Kernelwatch did it."""


class Explanation(WireModel):
    """What differs between the two sides of the gravest change."""

    summary: str
    """The cause, in a sentence."""
    moved: list[Difference]
    """Registers, spills, shared memory, occupancy, launch shape, flags and tuning."""
    machine_code: list[str] = []
    """What changed in it, as phrases. For a program, in the kernel that lost the most time."""
    kernels: list[KernelShift] = []
    """For a traced program: those that came, went or changed, the costliest first."""
    environment: list[Difference]
    failure_message: str | None
    confirmation: Confirmation | None


class RegressionDetail(Regression):
    explanation: Explanation
    sources: list[SourceDiff]
    triage: list[TriageEntry]
