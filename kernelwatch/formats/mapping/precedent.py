"""A table that continues stored series is read as they were, whatever its headings suggest.

A column that changes from run to run starts new series, so one that continues them is a param.
"""

import re
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.choices import chosen_uses, flags_for
from kernelwatch.formats.mapping.quantities import as_quantity, unit_doubt
from kernelwatch.formats.mapping.uses import PARAM, VERDICTS, Use, Uses
from kernelwatch.formats.pooling import given_params
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted
from kernelwatch.units import seconds_per
from kernelwatch.wire.imports import StoredSeries
from kernelwatch.wire.params import ParamValue

_ROWS_AT_EACH_END = 1000

Continued = dict[tuple[Column, ...], list[StoredSeries]]
"""By the columns that hold their params. The series that was made last comes first."""
_Cases = dict[tuple[Column, ...], dict[tuple[ParamValue, ...], list[StoredSeries]]]


def _comparable(value: ParamValue) -> ParamValue:
    """Release 0.1.0 stored the list `16,1` as a number."""
    is_pair = isinstance(value, str) and re.fullmatch(r"[0-9]+,[0-9]+", value)
    return float(str(value).replace(",", ".")) if is_pair else value


def _cases(table: Table, method: str) -> _Cases:
    columns = {name: c for c in table.columns for name in (c.param_name, c.label)}
    given, cases = given_params(table.source.options), _Cases()
    names_methods = method == "csv" and table.find("method")
    for series in table.source.stored:
        is_alike = series.method == method or (names_methods and series.method != "triton")
        names = sorted(series.params.keys() - given.keys())
        if is_alike and all(name in columns for name in names):
            own = cases.setdefault(tuple(columns[name] for name in names), {})
            params = tuple(_comparable(series.params[name]) for name in names)
            own.setdefault(params, []).append(series)
    return cases


def _param(row: Row, column: Column) -> ParamValue:
    try:
        return _comparable(row.param(column))
    except InvalidInputError:
        return row.text(column)


def _occasions(table: Table, when: list[Column]) -> Iterator[list[Row]]:
    """Of a history, the first and the last: its old rows match whatever was stored of them."""
    rows = table.scan()
    ends = [*islice(rows, _ROWS_AT_EACH_END), *deque(rows, _ROWS_AT_EACH_END)]
    for occasion in dict.fromkeys(tuple(map(row.text, when)) for row in ends[:1] + ends[-1:]):
        yield [row for row in ends if tuple(map(row.text, when)) == occasion]


def _continued_by(rows: list[Row], cases: _Cases, names: set[str | None]) -> Continued:
    """Most rows have a series, or most series a row: a few match by chance, as temperatures do."""
    in_file = names.union(cell.strip() for row in rows for cell in row.cells)
    found = Continued()
    for columns, by_params in cases.items():
        matched, row_count = dict[int, StoredSeries](), 0
        for row in rows:
            alike = by_params.get(tuple(_param(row, column) for column in columns), [])
            in_row = names.union(map(str.strip, row.cells)) if alike else names
            own = {s.id: s for s in alike if {s.kernel, s.operation, s.method} <= in_row}
            matched |= own
            row_count += bool(own)
        series_count = sum(s.kernel in in_file for alike in by_params.values() for s in alike)
        if row_count > len(rows) / 2 or len(matched) > series_count / 2:
            found[columns] = sorted(matched.values(), key=lambda series: -series.id)
    return found


def continued_series(table: Table, method: str, when: list[Column]) -> Continued:
    """`when` are the columns of commits and dates."""
    source, cases = table.source, _cases(table, method)
    if not cases:
        return {}
    names = {method, source.title, source.options.operation, None}
    names |= {as_quantity(table, column, None).subject for column in table.columns}
    names |= {column.kernel_name for column in table.columns}
    found = [_continued_by(rows, cases, names) for rows in _occasions(table, when)]
    return {own: found[0][own] for each in found[:1] for own in each if own in found[-1]}


def _as_params(uses: Uses, columns: tuple[Column, ...]) -> Uses:
    return {
        column: replace(use, is_param_too=True) if use.role in VERDICTS else PARAM
        for column in columns
        if (use := uses[column]).role != "param" or use.doubt
    }


def _as_values(uses: Uses, series: list[StoredSeries], name_of: Callable[[Column], str]) -> Uses:
    names = {name for each in series for name in (each.kernel, each.metric)}
    units = {each.unit for each in series}
    times = [c for c, use in uses.items() if use.role == "value" and seconds_per(c.unit or "")]
    names -= {name_of(c) for c, use in uses.items() if use.role == "value" and not use.doubt}
    found = Uses()
    for column, use in uses.items():
        if use.doubt and use.doubt == unit_doubt(column):
            is_continued = "s" in units and (times == [column] or name_of(column) in names)
            was_a_rate = any(f":{unit}:" in use.doubt.answers[1] for unit in units)
            if is_continued and not was_a_rate:
                found[column] = replace(use, doubt=None)
        elif (use.doubt or use.role == "fact") and name_of(column) in names:
            found[column] = Use("value", use.unit)
            names.remove(name_of(column))
    return found


def with_precedent(table: Table, method: str, uses: Uses, name_of: Callable[[Column], str]) -> Uses:
    """`name_of` gives what a column of values would add to its series' name."""
    when = [column for column, use in uses.items() if use.role in ("commit", "date")]
    continued = continued_series(table, method, when)
    if not continued:
        return uses
    certain = {column for column, use in uses.items() if use == PARAM}
    params = max(continued, key=lambda own: (len(certain.intersection(own)), continued[own][0].id))
    kept = _as_values(uses, continued[params], name_of) | _as_params(uses, params)
    newest, column = continued[params][0], table.find("method")
    if column and uses[column].role == "kernel" and newest.method != method:
        kept[column] = Use("method")
    options, chosen = table.source.options, chosen_uses(table)
    for column, use in kept.items():
        role = "param" if use.is_param_too else use.role
        is_overridden = {"value": options.value_column, "param": options.param_column}.get(role)
        if not (is_overridden or column in chosen):
            doubt = uses[column].doubt
            answers = doubt.answers if doubt else (role, uses[column].role)
            read_as = "time" if doubt and doubt == unit_doubt(column) else role
            table.source.notes.warn(
                f"{quoted(column.label)} is read as a {read_as}, as in the series that this file "
                f"continues: to settle it, give {flags_for(table, column, *answers)}"
            )
    # A list that was stored as a number stays one.
    table.lists -= {
        column
        for column in params
        for series in continued[params]
        if isinstance(series.params.get(column.param_name, series.params.get(column.label)), float)
    }
    metrics = {series.metric for series in continued[params]}
    return {
        column: replace(use, names_metric=True) if name_of(column) in metrics else use
        for column, use in (uses | kept).items()
    }
