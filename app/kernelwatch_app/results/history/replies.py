"""What the routes of series and results return."""

from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.requests import Selection
from kernelwatch.wire.series import Series
from kernelwatch.wire.stored import StoredResult, StoredRun
from kernelwatch_app.foundation.pages import Page


class ResultDetail(StoredResult):
    run: StoredRun
    previous_id: int | None
    """The result before this one in its history."""
    next_id: int | None
    measured_as: Selection | None = None
    """The names that its job knows it by, if its series has been renamed or merged."""


class Source(WireModel):
    hash: str
    text: str


class SeriesPage(Page[Series]):
    total: int


class Renamed(WireModel):
    series_ids: list[int]


class Facet(WireModel):
    name: str
    count: int


class Facets(WireModel):
    """The values that each filter can take, with how many series (for a branch, runs) have them."""

    projects: list[Facet]
    testbeds: list[Facet]
    operations: list[Facet]
    metrics: list[Facet]
    branches: list[Facet]
