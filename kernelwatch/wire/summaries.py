"""How a project has fared over a period. Every `change` is relative, and positive is worse."""

from typing import Literal

from pydantic import AwareDatetime

from kernelwatch.wire.diagnosis import ShareCaveat
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params

Grouping = Literal["operation", "tag", "testbed"]
Standing = Literal["better", "steady", "mixed", "worse", "unknown"]


class Tally(WireModel):
    change: float | None
    """The geometric mean, less one, of the levels now over the levels then."""
    slower: int
    faster: int
    compared: int
    """The series that have both levels. No other series moves `change`."""
    series: int


class Group(Tally):
    name: str
    vs_baseline: float | None
    """The geometric mean of its speeds against their baselines: above 1 is faster."""


class Index(Tally):
    testbed: str
    values: list[float]
    """At each of the summary's `times`. It starts at 1, and ends at 1 + `change`."""


class ListedKernel(WireModel):
    """A kernel in a list, with the one of its series that shows the matter best."""

    operation: str | None
    kernel: str
    count: int
    """How many of its series this concerns."""
    total: int
    amount: float | None
    """What the list is in order of."""
    series_id: int
    result_id: int
    params: Params
    testbed: str
    unit: str
    value: float | None
    status: str
    baseline: str | None
    vs_baseline: float | None
    share: float | None
    share_caveat: ShareCaveat | None = None
    """Why `share` cannot be taken as it reads."""
    measured_at: AwareDatetime


class KernelList(WireModel):
    series: int
    kernels: int
    top: list[ListedKernel]


class OpenRegression(WireModel):
    id: int
    title: str
    state: str


class AgainstBaseline(WireModel):
    vs_baseline: float
    """The geometric mean of the newest speeds: above 1 is faster than the baseline."""
    ahead: int
    level: int
    behind: int


class Summary(Tally):
    project: str
    since: AwareDatetime
    until: AwareDatetime
    period: str
    """In words, as `in the last 7 days`."""
    fitted: bool
    """The period asked for had nothing to compare, and this is the nearest that has."""
    standing: Standing
    headline: str
    attention: list[str]
    """What calls for a look, a phrase for each kind."""
    behind: bool
    """Some results or edits are not in these figures yet."""
    newest_at: AwareDatetime | None
    stale_since: AwareDatetime | None = None
    """The time of the newest usable result, if that is unusually long ago for this project."""
    times: list[AwareDatetime]
    indices: list[Index]
    group: Grouping
    groups: list[Group]
    """The worst change first; at most 200."""
    regressions: list[OpenRegression]
    """The newest that are open or acknowledged, and not muted; at most 20."""
    slowed: KernelList
    """`amount` is the mean change of the series that moved."""
    sped_up: KernelList
    failing: KernelList
    unsettled: KernelList
    """The newest point is worse than the level, by `amount`, and no other bears it out yet."""
    quiet: KernelList
    """Their next usable result is overdue. `measured_at` is the time of the last."""
    against_baseline: AgainstBaseline | None
    headroom: KernelList
    """`amount` is the seconds between a call and the hardware's limit, or else the baseline."""
    program: str | None
    """The traced program whose shares weigh the kernels."""
    programs: list[str]
