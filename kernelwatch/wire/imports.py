"""Bringing in a file that another tool wrote."""

from typing import Annotated, Literal

from pydantic import AwareDatetime, Field, StringConstraints

from kernelwatch.wire.fields import Name, RequestModel, Storable, WireModel
from kernelwatch.wire.results import Direction
from kernelwatch.wire.runs import Run

MAX_FILE_BYTES = 256 * 2**20

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]
Assignment = Annotated[str, StringConstraints(max_length=400, pattern=r"^[^=]+=.+$"), Storable]


class ImportOptions(RequestModel):
    """What a file leaves unsaid."""

    filename: Name = "upload"
    """Names the file in messages, and the operation of a Triton report."""
    project: Name | None = None
    testbed: Name | None = None
    """Needed unless the file names its GPU."""
    unit: Name | None = None
    """Of the values for which the file states none."""
    direction: Direction | None = None
    """Which way is better, for the values that are not times."""
    commit: Name | None = None
    """The commit's hash, for a file that names none."""
    branch: Name | None = None
    date: AwareDatetime | None = None
    """When the results were measured, for a file that does not say."""
    operation: Name | None = None
    param: list[Assignment] = Field(default=[], max_length=32)
    """Added to every result, as `n=4096`."""
    param_column: list[Name] = Field(default=[], max_length=64)
    """The columns of a plain CSV or Triton report that tell one case from another."""
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None


class LeftOut(WireModel):
    reason: str
    count: int
    examples: list[str]


class Reading(WireModel):
    format: str
    runs: list[Run]
    left_out: list[LeftOut] = []
    warnings: list[str] = []
    needs_testbed: bool = False
    """Neither the file nor the options name one, so the runs cannot be stored as they are."""


class ImportReport(Reading):
    """`runs` is filled for a dry run only."""

    dry_run: bool
    testbeds: list[str]
    run_count: int
    result_count: int
    run_ids: list[int] = []
    """The runs that this upload added."""
    already_stored: int = 0
    """How many of the file's runs an earlier import stored."""
