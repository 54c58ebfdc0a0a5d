"""Finds a table that has no signature."""

import re
from collections.abc import Callable
from itertools import islice

from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column, possible_headers, unnamed
from kernelwatch.formats.mapping.precedent import continued_series
from kernelwatch.formats.readers.plain_columns import named_roles
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table

_MAX_LINES_ABOVE = 2000
_MAX_CHARACTERS_ABOVE = 200_000
_LINES_BELOW = 10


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
                found.append(table)
    widest = max(found, key=lambda table: sum(bool(c.label) for c in table.columns), default=None)
    return widest and _whole(widest)


def _whole(preview: Table) -> Table:
    """A column with cells and no heading, as pandas writes an index, may tell the rows apart."""
    source, first = preview.source, next(preview.scan(), None)
    columns = [
        unnamed(each.index) if not each.label and first and first.text(each) else each
        for each in preview.columns
    ]
    return Table(source, preview.separator, columns, preview.header_line, len(source.lines))


def continued_format(source: Source) -> str | None:
    """Of the newest series that the file continues, if it is a table with no signature."""
    table = first_table(source, has_numbers_below) if source.stored else None
    if table is None:
        return None
    when = [column for role, column in named_roles(table).items() if role in ("commit", "date")]
    newest = [
        (series[0].id, method)
        for method in ("csv", "triton")
        for series in continued_series(table, method, when).values()
    ]
    return max(newest)[1] if newest else None


def _are_headings(columns: list[Column]) -> bool:
    labels = [column.label for column in columns if column.label]
    return len(labels) > 1 and all(re.search(r"[^\W\deE]|^[eE#%]", label) for label in labels)


def has_numbers_below(table: Table) -> bool:
    labels = [column.label for column in table.columns if column.label]
    first = next(table.scan(), None)
    if first is None or len(first.cells) < len(labels):
        return False
    cells = [first.text(column) for column in table.columns if column.label]
    filled = all(first.text(c) == "" for c in table.columns[1:] if not c.label)
    return filled and any(numbers.possible_values(numbers.split_unit(c)[0]) for c in cells)
