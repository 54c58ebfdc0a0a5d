"""Triton's perf_report, and any CSV like it: columns of sizes, then a column for each kernel."""

import re
from itertools import takewhile

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import numbers
from kernelwatch.formats.columns import NOTES, Column
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.readers.plain_tables import chosen_columns, data_rows, first_table
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import rate_unit_of

# Rounded to one decimal, a short column of results can be all whole numbers.
_PROVIDER = re.compile(r"(triton|(py)?torch|cublas|rocblas|cudnn|cutlass)( \W|$)", re.I)
_DERIVED = re.compile(r"diff|speedup|.*-(min|max)")


def _is_header(table: Table) -> bool:
    """Words over a row that has a number."""
    labels = [column.label for column in table.columns if column.label]
    first = next(table.rows(), None)
    if first is None or len(first.cells) < len(labels):
        return False
    cells = [first.text(column) for column in table.columns if column.label]
    filled = all(first.text(c) == "" for c in table.columns[1:] if not c.label)
    return filled and any(numbers.possible_values(numbers.split_unit(c)[0]) for c in cells)


def _holds_measurements(column: Column, rows: list[Row]) -> bool:
    if column.unit or _PROVIDER.match(column.label) or column.index in rows[0].table.units:
        return True
    values = [row.param(column) for row in rows]
    gaps = any(isinstance(value, str) and numbers.is_absent(value) for value in values)
    all_lost_in_rounding = not any(values)
    return (
        gaps
        or all_lost_in_rounding
        or any(isinstance(value, float) and not value.is_integer() for value in values)
    )


def _x_columns(table: Table, columns: list[Column], rows: list[Row]) -> list[Column]:
    """The file does not say how many lead it; sizes are whole numbers, measurements are not."""
    if chosen := chosen_columns(table):
        return chosen
    if len(columns) == 2 and not columns[0].unit:
        return columns[:1]
    sizes = [column for column in columns if not _holds_measurements(column, rows)]
    leading = [columns[0], *takewhile(sizes.__contains__, columns[1:])]
    if any(column.unit for column in columns):
        leading = [column for column in columns if not column.unit and column in leading + sizes]
    # The first column may hold fractions, unless later ones look more like sizes than it does.
    misplaced = columns[0] not in sizes and not set(sizes) <= set(leading)
    if len(leading) in (0, len(columns)) or misplaced:
        raise InvalidInputError(
            f"line {table.header_line}",
            "cannot tell the columns of sizes from those of results: "
            "name the sizes, as --param-column M --param-column N",
        )
    return leading


def _refuse_gaps(column: Column, rows: list[Row]) -> None:
    """Sizes are all numbers or all words; a mixture is a damaged file."""
    words = [row for row in rows if isinstance(row.param(column), str)]
    if 0 < len(words) < len(rows) / 2:
        reason = f"{quoted(words[0].text(column))} under {quoted(column.label)} is not a number"
        raise InvalidInputError(words[0].where, reason)


def read(source: Source) -> Items:
    table = first_table(source, _is_header)
    if table is None:
        return
    columns = [column for column in table.columns if column.label and column.key not in NOTES]
    rows, other_lines = data_rows(table)
    yield from other_lines
    if len(columns) < 2:
        return
    x_columns = _x_columns(table, columns, rows)
    for column in x_columns:
        _refuse_gaps(column, rows)
    for column in columns:
        if column in x_columns:
            continue
        if _DERIVED.fullmatch(column.key):
            yield LeftOutItem(column.label, "worked out from other columns")
            continue
        for row in rows:
            value, unit = row.quantity(column)
            yield Measurement(
                row.where,
                column.label,
                value,
                # The heading repeats the script's axis label, which can be wrong.
                source.options.unit or unit or rate_unit_of(column.label),
                kernel=column.name.removesuffix("()").strip(),
                operation=source.title,
                params={x.label: row.param(x) for x in x_columns},
            )
