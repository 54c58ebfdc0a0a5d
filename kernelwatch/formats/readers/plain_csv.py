"""A CSV of one's own, or one that Kernelwatch exported: a row for each measurement."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import cast, get_args

from pydantic import TypeAdapter, ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column
from kernelwatch.formats.dates import infer_date_order, read_date
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.numbers import is_absent
from kernelwatch.formats.param_text import param_value, written_key
from kernelwatch.formats.readers.plain_columns import Layout, ValueColumn, layout_of
from kernelwatch.formats.readers.plain_tables import data_rows, first_table
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted
from kernelwatch.formula_guard import unguard
from kernelwatch.wire.params import Params, ParamValue
from kernelwatch.wire.results import Direction, Status

_PARAMS = TypeAdapter(Params)
_STATUSES = {
    **{status: status for status in get_args(Status)},
    **dict.fromkeys(("pass", "passed", "success"), "ok"),
    **dict.fromkeys(("fail", "failed", "failure", "timeout", "oom"), "error"),
    "": "unchecked",
    "skip": "skipped",
}
_DIRECTIONS = {"": None, "lower": "lower", "higher": "higher"}
_YES = ("true", "yes", "1")


def _is_header(table: Table) -> bool:
    try:
        layout = layout_of(table)
    except InvalidInputError:
        if table.find("kernel", "name"):
            raise
        return False
    generic = any(not value.subject for value in layout.values)
    named = generic or not layout.roles.keys().isdisjoint(("kernel", "commit", "date"))
    return bool(layout.values) and named


class _Reader:
    def __init__(self, table: Table, layout: Layout, rows: list[Row]) -> None:
        self._table, self._layout = table, layout
        dates = (self._text(row, role) for row in rows for role in ("date", "committime"))
        self._order = table.source.options.date_order or infer_date_order(dates)
        # A fraction is more often a further measurement than a param.
        self.fractional = [
            column
            for column in layout.others
            if not table.source.options.param_column
            and any(isinstance(v := row.param(column), float) and v % 1 for row in rows)
        ]
        lowered = [column.param_name for column in layout.others]
        self._param_names = {
            column: column.label if lowered.count(name) > 1 else name
            for column, name in zip(layout.others, lowered, strict=True)
            if column not in self.fractional
        }

    def _text(self, row: Row, role: str) -> str:
        column = self._layout.roles.get(role)
        return unguard(row.text(column)).strip() if column else ""

    def _date(self, row: Row, role: str) -> datetime | None:
        text = self._text(row, role)
        return None if not text or is_absent(text) else read_date(text, row.where, self._order)

    def _choice(self, row: Row, role: str, choices: Mapping[str, str | None]) -> str | None:
        text = self._text(row, role)
        if text.lower() not in choices:
            known = ", ".join(sorted(set(filter(None, choices.values()))))
            raise InvalidInputError(row.where, f"the {role} {quoted(text)} is none of {known}")
        return choices[text.lower()]

    def _params(self, row: Row) -> dict[str, ParamValue]:
        params = {name: row.param(c) for c, name in self._param_names.items() if row.text(c)}
        if not (text := self._text(row, "params")):
            return params
        if not text.startswith("{"):
            pairs = [part.partition("=") for part in re.split(r"[\s,;]+", text) if part]
            if all(equals for _, equals, _ in pairs):
                return params | {name: param_value(value) for name, _, value in pairs}
            return params | {"params": text}
        try:
            return params | _PARAMS.validate_json(text)
        except ValidationError:
            raise InvalidInputError(row.where, f"{quoted(text)} is not params as JSON") from None

    def _origin(self, row: Row) -> Origin:
        return Origin(
            testbed=self._text(row, "testbed") or None,
            project=self._text(row, "project") or None,
            method=self._text(row, "method") or None,
            started_at=self._date(row, "date"),
            sha=self._text(row, "commit") or None,
            branch=self._text(row, "branch") or None,
            committed_at=self._date(row, "committime"),
            subject=self._text(row, "subject") or None,
            dirty=self._text(row, "dirty").lower() in _YES,
        )

    def _names(self, row: Row, value: ValueColumn) -> tuple[str, str | None]:
        """The kernel and the metric."""
        metric = self._text(row, "metric") or None
        if "kernel" not in self._layout.roles:
            own = value.subject if value.is_time else ""
            kernel = own or self._text(row, "operation") or self._table.source.title
            return kernel, metric if value.is_time else value.subject
        alone = value.is_time and sum(each.is_time for each in self._layout.values) == 1
        return self._text(row, "kernel"), metric if alone else value.subject or metric

    def measurement(self, row: Row, value: ValueColumn) -> Measurement | LeftOutItem:
        kernel, metric = self._names(row, value)
        if self._text(row, "excluded").lower() not in ("", "false", "no", "0"):
            return LeftOutItem(kernel, "marked as excluded")
        number, unit = row.quantity(value.column)
        return Measurement(
            row.where,
            kernel,
            number,
            unit or value.unit or self._text(row, "unit"),
            self._origin(row),
            operation=self._text(row, "operation") or None,
            params=self._params(row),
            metric=metric,
            direction=cast("Direction | None", self._choice(row, "direction", _DIRECTIONS)),
            status=cast("Status", self._choice(row, "status", _STATUSES)),
            message=self._text(row, "message"),
            builtin=self._text(row, "builtin").lower() in _YES,
        )


def _refuse_to_pool(row: Row, earlier: Row, fractional: list[Column]) -> None:
    for column in fractional:
        if row.text(column) != earlier.text(column):
            raise InvalidInputError(
                row.where,
                f"repeats {earlier.where} but for {quoted(column.label)}, which may be a param or "
                "a measurement: name each column that is a param with --param-column",
            )


def read(source: Source) -> Items:
    table = first_table(source, _is_header)
    if table is None:
        return
    layout = layout_of(table)
    rows, other_lines = data_rows(table)
    yield from other_lines
    reader = _Reader(table, layout, rows)
    first_rows: dict[object, Row] = {}
    for row in rows:
        for value in layout.values:
            item = reader.measurement(row, value)
            if reader.fractional and isinstance(item, Measurement):
                case = (
                    item.origin,
                    item.operation,
                    item.name,
                    item.metric,
                    written_key(item.params),
                )
                _refuse_to_pool(row, first_rows.setdefault(case, row), reader.fractional)
            yield item
    for column in layout.unused + reader.fractional:
        if column.label:
            yield LeftOutItem(column.label, "a column that is neither the value nor a param")
