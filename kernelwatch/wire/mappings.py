"""How the columns of a table are read."""

import hashlib
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints

from kernelwatch.wire.fields import Line, Name, RequestModel, Storable
from kernelwatch.wire.results import Direction

MAX_COLUMNS = 2000

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["day-first", "month-first"]
Heading = Annotated[str, StringConstraints(max_length=300), Storable]
ColumnRole = Literal[
    "kernel",
    "operation",
    "param",
    "params",
    "detail",
    "value",
    "unit",
    "metric",
    "direction",
    "status",
    "correct",
    "failed",
    "message",
    "fact",
    "testbed",
    "gpu",
    "gpu_index",
    "project",
    "method",
    "date",
    "commit",
    "commit_time",
    "branch",
    "subject",
    "dirty",
    "builtin",
    "excluded",
]


class MappedColumn(RequestModel):
    heading: Heading
    """The second of two equal headings ends in ` #2`."""
    role: ColumnRole
    unit: Name | None = None
    direction: Direction | None = None
    given: bool = True
    """Chosen by a person, and not worked out from the file."""
    example: Line | None = None
    doubt: Line | None = None
    """Why the role needs an answer before the file can be read."""


class TableMapping(RequestModel):
    """A role for each column of one header, and what the file leaves unsaid about its values."""

    format: Name
    """As `--format` takes it."""
    columns: list[MappedColumn] = Field(min_length=1, max_length=MAX_COLUMNS)
    unit: Name | None = None
    direction: Direction | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None

    @property
    def header(self) -> str:
        return header_key(column.heading for column in self.columns)

    def without_examples(self) -> Self:
        """As it is saved: with nothing of the file that it came from."""
        bare = [each.model_copy(update={"example": None, "doubt": None}) for each in self.columns]
        return self.model_copy(update={"columns": bare})


def header_key(headings: Iterable[str]) -> str:
    """Equal for the same headings, in any order and letter case."""
    text = "\n".join(sorted(heading.casefold() for heading in headings))
    return hashlib.sha256(text.encode()).hexdigest()[:32]
