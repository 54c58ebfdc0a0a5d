"""Bringing in a file that another tool wrote."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from kernelwatch.wire.fields import Name, RequestModel, Storable, WireModel
from kernelwatch.wire.mappings import MAX_COLUMNS, DateOrder, DecimalMark, Heading, TableMapping
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import Direction
from kernelwatch.wire.runs import Run

MAX_FILE_BYTES = 256 * 2**20
UNNAMED_FILE = "upload"

Assignment = Annotated[str, StringConstraints(max_length=400, pattern=r"^[^=]+=.+$"), Storable]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]

# Reasons for leaving a row out, each of which may hide a failure.
NO_NAME, NO_VALUE = "has no name", "has no value"
ZERO_TIME = "zero: a failure, or lost in rounding"


class ImportOptions(RequestModel):
    """What a file leaves unsaid."""

    filename: Name = UNNAMED_FILE
    """Names the file, a Triton report's operation, and the kernel of a table that names none."""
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
    date: Moment | None = None
    """When the results were measured, for a file that does not say. With no zone it is UTC."""
    operation: Name | None = None
    param: list[Assignment] = Field(default=[], max_length=32)
    """Added to every result, as `n=4096`."""
    param_column: list[Name] = Field(default=[], max_length=64)
    """The columns of a plain CSV or Triton report that tell one case from another."""
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    format: Name | None = None
    """Read it as this format, such as `csv`, whatever it looks like."""
    column: list[Assignment] = Field(default=[], max_length=MAX_COLUMNS)
    """A column's role, as `iters=fact`. A value may add its unit and direction: `bw=value:GB/s`."""
    value_column: list[Heading] = Field(default=[], max_length=64)
    """The columns that hold the values. No other does."""


class StoredSeries(WireModel):
    """One that a table may continue."""

    id: int
    method: str
    operation: str | None
    kernel: str
    params: dict[str, ParamValue]
    metric: str
    unit: str


class LeftOut(WireModel):
    reason: str
    count: int
    examples: list[str]


class Reading(WireModel):
    format: str
    runs: list[Run]
    mapping: TableMapping | None = None
    """How the columns were read, if the format leaves a choice."""
    used_saved_mapping: bool = False
    left_out: list[LeftOut] = []
    warnings: list[str] = []
    needs_testbed: bool = False
    """Neither the file nor the options name one, so the runs cannot be stored as they are."""


class ImportReport(Reading):
    """`runs` is filled for a dry run only, with the first 2 MiB or so of results."""

    id: int | None = None
    """The import, by which it can be undone. Null for a dry run."""
    dry_run: bool
    testbeds: list[str]
    run_count: int
    result_count: int
    failed_count: int = 0
    run_ids: list[int] = []
    """The runs that this upload added."""
    already_stored: int = 0
    """How many of the file's runs an earlier import stored."""


class ImportPreview(WireModel):
    """What a file would store, or why it would be refused."""

    report: ImportReport | None = None
    refusal: str | None = None
    mapping: TableMapping | None = None
    """How far the columns were understood, also for a file that is refused."""
