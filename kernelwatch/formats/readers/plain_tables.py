"""What the tables that have no signature share."""

import re
from collections.abc import Callable
from itertools import islice

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, key_of, possible_headers
from kernelwatch.formats.measurements import STRAY_LINE, LeftOutItem
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted

TOTAL = "a total of other rows"

_MAX_LINES_ABOVE = 2000
_MAX_CHARACTERS_ABOVE = 200_000
_LINES_BELOW = 10
_TOTAL = re.compile(r"(grand |sub)?totals?:?", re.I)


def first_table(source: Source, is_header: Callable[[Table], bool]) -> Table | None:
    """Of the first lines that pass as a header the widest, since a title has fewer cells."""
    found: list[Table] = []
    characters_left = _MAX_CHARACTERS_ABOVE
    for number, line in enumerate(islice(source.lines, _MAX_LINES_ABOVE), 1):
        characters_left -= len(line)
        if characters_left < 0 or (found and number > found[0].header_line + _LINES_BELOW):
            break
        for separator, columns in possible_headers(line):
            preview_end = min(number + _LINES_BELOW, len(source.lines))
            table = Table(source, separator, columns, number, preview_end, is_preview=True)
            if _are_headings(columns) and is_header(table):
                found.append(Table(source, separator, columns, number, len(source.lines)))
    return max(found, key=lambda table: sum(bool(c.label) for c in table.columns), default=None)


def _are_headings(columns: list[Column]) -> bool:
    labels = [column.label for column in columns if column.label]
    return len(labels) > 1 and all(re.search(r"[^\W\deE]|^[eE]", label) for label in labels)


def is_total(row: Row) -> bool:
    return any(_TOTAL.fullmatch(cell.strip()) for cell in row.cells[:2])


def data_rows(table: Table) -> tuple[list[Row], list[LeftOutItem]]:
    """The rows of measurements, and the other lines among them."""
    rows, others = [], []
    for row in table.rows():
        if table.is_stray(row) or is_total(row):
            others.append(LeftOutItem(row.where, TOTAL if is_total(row) else STRAY_LINE))
        else:
            rows.append(row)
    if not rows:
        raise InvalidInputError(f"line {table.header_line}", "no rows follow this header")
    return rows, others


def chosen_columns(table: Table) -> list[Column]:
    """Those that the options name as params."""
    chosen = []
    for name in table.source.options.param_column:
        same = [c for c in table.columns if c.label == name]
        same += [c for c in table.columns if key_of(name) in (c.key, key_of(c.label))]
        if not same:
            reason = f"there is no column {quoted(name)}"
            raise InvalidInputError(f"line {table.header_line}", reason)
        chosen.append(same[0])
    return chosen
