"""Applies the uses of a table's columns to its rows."""

import json
import re
from dataclasses import replace
from typing import ClassVar, cast

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, headings_of
from kernelwatch.formats.mapping import choices
from kernelwatch.formats.mapping.origins import Origins
from kernelwatch.formats.mapping.passed_over import passed_over
from kernelwatch.formats.mapping.precedent import with_precedent
from kernelwatch.formats.mapping.quantities import as_quantity
from kernelwatch.formats.mapping.repeats import RepeatCheck
from kernelwatch.formats.mapping.summary_rows import RowSorter
from kernelwatch.formats.mapping.uses import VERDICTS, Uses
from kernelwatch.formats.mapping.verdicts import status_word, truth_of, verdict, verdicts_by_value
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.param_text import param_value, written_key
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted
from kernelwatch.formula_guard import unguard
from kernelwatch.units import seconds_per
from kernelwatch.wire.mappings import ColumnRole
from kernelwatch.wire.params import ParamValue
from kernelwatch.wire.results import TRENDED, Direction, Status

Outcome = tuple[Status, str | None]

_WORST_FIRST: tuple[Status, ...] = ("skipped", "error", "incorrect", "ok", "unchecked")


def _listed_params(text: str, where: str) -> dict[str, ParamValue]:
    """From `m=8 n=8`, or JSON."""
    if not text.startswith("{"):
        pairs = [part.partition("=") for part in re.split(r"[\s,;]+", text) if part]
        if all(equals for _, equals, _ in pairs):
            return {name: param_value(value) for name, _, value in pairs}
        return {"params": text}
    try:
        listed = json.loads(text).items()
    except (ValueError, RecursionError):
        raise InvalidInputError(where, f"{quoted(text)} is not params as JSON") from None
    return {name: v if isinstance(v, ParamValue) else json.dumps(v) for name, v in listed}


class TableReader:
    """A format gives `work_out_uses`, and overrides whatever else is its own."""

    format_id: ClassVar[str]
    has_summary_rows: ClassVar[bool] = False
    has_own_headings: ClassVar[bool] = False
    """A person chose them, so that a column's role is a guess."""
    keeps_labels: ClassVar[bool] = False
    """A param is named as its heading is written, and not in lower case with underscores."""

    def __init__(self, table: Table) -> None:
        self.table, self.source = table, table.source
        uses = with_precedent(table, self.format_id, self.work_out_uses(), self.value_name)
        self.uses = choices.with_choices(table, uses)
        notes = self.source.notes
        notes.mapping = notes.mapping or choices.describe(table, self.format_id, self.uses)
        choices.require_settled(table, self.uses)
        self.roles: dict[ColumnRole, Column] = {use.role: c for c, use in self.uses.items()}
        self.values = {c: as_quantity(table, c, self.uses[c].unit) for c in self.having("value")}
        self._has_one_time = sum(each.is_time for each in self.values.values()) == 1
        self._params = self._named(
            [c for c, use in self.uses.items() if use.role == "param" or use.is_param_too]
        )
        self._details = self._named(self.having("detail"))
        self._verdicts = verdicts_by_value(list(self.values), self.having(*VERDICTS))
        self._origins = Origins(table, self.roles)
        # An export has rates and other times beside each value.
        is_export = {"params", "metric", "unit"} <= self.roles.keys()
        for warning in (
            passed_over(table, self.uses) if self.has_own_headings and not is_export else ()
        ):
            notes.warn(warning)

    def work_out_uses(self) -> Uses:
        """A use for each column that has a heading."""
        raise NotImplementedError

    def having(self, *roles: ColumnRole) -> list[Column]:
        return [column for column, use in self.uses.items() if use.role in roles]

    def text(self, row: Row, role: ColumnRole) -> str:
        column = self.roles.get(role)
        return unguard(row.text(column)).strip() if column else ""

    def param_name(self, column: Column) -> str:
        return column.label if self.keeps_labels else column.param_name

    def value_name(self, column: Column) -> str:
        return as_quantity(self.table, column, None).subject

    def _named(self, columns: list[Column]) -> dict[Column, str]:
        """`N` and `n` keep their case, and two equal headings their numbers."""
        names = list(map(self.param_name, columns))
        headings = headings_of(self.table.columns)
        return {
            column: headings[column] if names.count(name) > 1 else name
            for column, name in zip(columns, names, strict=True)
        }

    def params(self, row: Row) -> dict[str, ParamValue]:
        params, text = row.params(self._params), self.text(row, "params")
        return params | _listed_params(text, row.where) if text else params

    def outcome(self, row: Row, column: Column) -> Outcome:
        """The status of the row's value in `column`, and the reason for it."""
        found: dict[Status, str | None] = {"unchecked": None}
        for each in self._verdicts[column]:
            text = unguard(row.text(each))
            status = verdict(self.uses[each].role, text)
            if status is None and self.uses[each].is_param_too:
                continue
            if status is None:
                flags = choices.flags_for(self.table, each, "param", "fact")
                reason = f"the status {quoted(text)} is neither a pass nor a failure: if "
                raise InvalidInputError(row.where, f"{reason}it says something else, give {flags}")
            said = None if each.key == "status" else f"{each.label}: {text}"
            found[status] = self.text(row, "message") or said
        cell = row.text(column)
        if not cell[:1].isdecimal() and (word := status_word(cell)) and word not in TRENDED:
            found[word] = cell
        worst = min(found, key=_WORST_FIRST.index)
        return worst, None if worst in TRENDED else found[worst]

    def names(self, row: Row, column: Column) -> tuple[str, str | None]:
        """The kernel and the metric."""
        value, metric = self.values[column], self.text(row, "metric") or None
        if "kernel" not in self.roles:
            own = value.subject if value.is_time else ""
            kernel = own or self.text(row, "operation") or self.source.title
            return kernel, metric if value.is_time else value.subject
        alone = value.is_time and self._has_one_time and not self.uses[column].names_metric
        return self.text(row, "kernel"), metric if alone else value.subject or metric

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement | LeftOutItem:
        return item

    def _direction(self, row: Row) -> Direction | None:
        text = self.text(row, "direction").lower()
        if text not in ("", "lower", "higher"):
            reason = f"the direction {quoted(text)} is none of higher, lower"
            raise InvalidInputError(row.where, reason)
        return cast("Direction | None", text or None)

    def _require_one_unit(self, row: Row, column: Column) -> None:
        stated = self.text(row, "unit")
        if stated and len(self.values) == 1 and not self.uses[column].given:
            scales = {seconds_per(unit) for unit in (stated, self.values[column].unit or stated)}
            if len(scales) > 1 and None not in scales:
                flags = choices.flags_for(
                    self.table, column, f"value:{self.values[column].unit}", f"value:{stated}"
                )
                reason = f"{quoted(column.label)} and the unit {quoted(stated)} disagree"
                raise InvalidInputError(row.where, f"{reason}: give {flags}")

    def _measurement(self, row: Row, column: Column, case: Measurement) -> Measurement:
        use, (kernel, metric) = self.uses[column], self.names(row, column)
        status, message = self.outcome(row, column)
        number, unit = row.quantity(column) if status in TRENDED else (None, None)
        if unit in (None, column.unit, self.table.units.get(column.index)):  # none in the cell
            unit = self.values[column].unit or self.text(row, "unit")
            self._require_one_unit(row, column)
        if number is not None and not (unit or self.source.options.unit):
            raise choices.unit_question(self.table, self.values, row.where)
        return replace(
            case,
            name=kernel,
            value=number,
            unit=unit,
            metric=metric,
            direction=use.direction or self._direction(row),
            status=status,
            message=message,
        )

    def _case(self, row: Row) -> Measurement:
        """What the values of one row share."""
        origin = self._origins.of(row)
        return Measurement(
            row.where,
            self.text(row, "kernel"),
            None,
            None,
            origin,
            operation=self.text(row, "operation") or None,
            params={**self.params(row), **self._origins.branch_param(origin)},
            details=row.params(self._details),
            builtin=truth_of(self.text(row, "builtin")) is True,
        )

    def items(self) -> Items:
        repeats = RepeatCheck(self.table, self.uses)
        value, identity = next(iter(self.values)), self.having("kernel", "param")
        for row in RowSorter(self.table, value, identity, self.has_summary_rows).rows():
            if isinstance(row, LeftOutItem):
                yield row
            elif self.text(row, "excluded").lower() not in ("", "false", "no", "0"):
                yield LeftOutItem(self.text(row, "kernel") or row.where, "marked as excluded")
            else:
                case = self._case(row)
                if repeats:
                    names = (case.operation, case.name, self.text(row, "metric"))
                    told_apart = written_key({**case.params, **case.details})
                    repeats.add(row, (case.origin, names, told_apart))
                for column in self.values:
                    yield self.finish(row, column, self._measurement(row, column, case))
