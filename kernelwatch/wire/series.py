"""A series and its history, as the server describes them."""

from typing import TYPE_CHECKING, Literal

from pydantic import AwareDatetime

from kernelwatch.measures import RATES, RECORDED
from kernelwatch.wire.devices import Backend
from kernelwatch.wire.diagnosis import Rates, ShareCaveat
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params, ParamValue
from kernelwatch.wire.results import Direction, Status

if TYPE_CHECKING:
    MeasureName = str
else:
    MeasureName = Literal["value", *RATES, *RECORDED]


class Latest(WireModel):
    """The newest point that is not excluded."""

    result_id: int
    run_id: int
    status: Status
    value: float | None
    """Null when the kernel failed."""
    started_at: AwareDatetime
    vs_baseline: float | None
    rates: Rates | None
    share_caveat: ShareCaveat | None = None
    """Why `rates.share` cannot be taken as it reads."""


class Series(WireModel):
    id: int
    project: str
    testbed: str
    backend: Backend | None
    """Null for a testbed that no worker has served."""
    operation: str | None
    kernel: str
    builtin: bool
    params: Params
    metric: str
    method: str
    unit: str
    direction: Direction | None
    baseline: str | None
    baseline_id: int | None
    """The baseline's own series. A baseline has its own id here."""
    branch: str
    """The branch that `latest` and `sparkline` describe."""
    latest: Latest | None
    sparkline: list[float | None]
    """The newest values, oldest first. Null where the kernel failed."""


class Note(WireModel):
    id: int
    series_id: int
    result_id: int | None
    """Null for a note on the whole series."""
    text: str
    author: str
    created_at: AwareDatetime


class Exclusion(WireModel):
    index: int
    reason: str


class Difference(WireModel):
    name: str
    before: ParamValue | None
    after: ParamValue | None


class EnvironmentChange(WireModel):
    index: int
    """The first point in the new environment."""
    differences: list[Difference]


class MeasureChoice(WireModel):
    name: MeasureName
    label: str
    unit: str
    direction: Direction | None


class History(WireModel):
    """Columns of equal length, oldest first. An `index` is a place in those columns."""

    series_id: int
    branch: str
    measure: MeasureName
    unit: str
    direction: Direction | None
    measures: list[MeasureChoice]
    """Those that the newest working point has."""
    total: int
    """How many points there are. When the columns are shorter, they have been thinned."""
    values: list[float | None]
    """Null where the kernel failed or the measure was not recorded."""
    statuses: list[Status]
    result_ids: list[int]
    run_ids: list[int]
    times: list[int]
    """Unix time of the commit, or with none of the run's start. It never falls."""
    commits: list[str | None]
    """A full git hash is cut to 12 digits."""
    subjects: list[str | None] | None = None
    """Only with `details`."""
    started_at: list[int] | None = None
    """Unix time. Only with `details`."""
    share_caveats: list[ShareCaveat | None] | None = None
    """Only with the measure `share`."""
    dirty: list[int]
    """The indices of points from a working tree that differed from its commit."""
    excluded: list[Exclusion]
    source_changes: list[int]
    """The indices of points whose source differs from that of the point before."""
    environment_changes: list[EnvironmentChange]
    notes: list[Note]
