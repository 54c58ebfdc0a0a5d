"""What a column is used for."""

from dataclasses import dataclass
from typing import Literal

from kernelwatch.formats.columns import Column
from kernelwatch.formats.tables import Table
from kernelwatch.wire.mappings import ColumnRole
from kernelwatch.wire.results import Direction


@dataclass(frozen=True)
class Doubt:
    reason: str
    answers: tuple[str, ...]
    """Each is what follows the heading in `--column`."""


@dataclass(frozen=True)
class Use:
    role: ColumnRole
    unit: str | None = None
    direction: Direction | None = None
    given: bool = False
    doubt: Doubt | None = None
    may_be_param: Literal["always", "within a repetition"] | None = None
    """Of a fact: two rows that nothing else tells apart are asked about, and not pooled."""
    may_be_date: bool = False
    """Of a fact: one case on two days is asked about, and not pooled."""
    numbers_repetitions: bool = False
    is_param_too: bool = False
    """Of a verdict, where the series that the table continues have it as a param."""
    names_metric: bool = False
    """Of the only time, where those series have its heading as their metric."""


Uses = dict[Column, Use]

VERDICTS: tuple[ColumnRole, ...] = ("status", "correct", "failed")
FACT = Use("fact")
PARAM = Use("param")
DETAIL = Use("detail")


def by_heading(table: Table, uses: dict[str, Use], otherwise: Use = FACT) -> Uses:
    """For a format with fixed headings. A key of `uses` is one or more column keys, best first."""
    found = {table.find(*keys.split()): use for keys, use in uses.items()}
    return {column: found.get(column, otherwise) for column in table.columns if column.label}
