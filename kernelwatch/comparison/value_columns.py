"""Finds a series whose values came from one column of a table, and now come from another."""

from collections.abc import Mapping
from typing import NamedTuple

from kernelwatch.formats.columns import Column, key_of
from kernelwatch.formats.mapping.quantities import Quantity, as_quantity
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import split_label
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.mappings import TableMapping

ValueColumns = Mapping[str, str]
"""Each heading, and its unit or an empty string."""

_MAX_COLUMNS = 20


class Switch(NamedTuple):
    before: str
    after: str
    is_rewording: bool
    """The headings name the same statistic of the same subject, as `time_ms` and `latency_ms`."""

    def described(self, before: str, after: str) -> str:
        return (
            f"the values come from the column {quoted(self.before)} in {before} "
            f"and from {quoted(self.after)} in {after}"
        )


class _Value(NamedTuple):
    column: Column
    quantity: Quantity


def value_columns(mapping: TableMapping | None) -> dict[str, str]:
    """A Triton report has none to confuse, since each heading names a kernel."""
    if mapping is None or mapping.format == "triton":
        return {}
    values = [column for column in mapping.columns if column.role == "value"]
    return {each.heading: each.unit or mapping.unit or "" for each in values[:_MAX_COLUMNS]}


def _values(columns: ValueColumns) -> list[_Value]:
    table, values = Table(Source("", ImportOptions(), ""), ",", [], 0, 0), []
    for index, (heading, unit) in enumerate(columns.items()):
        name, own_unit = split_label(heading)
        column = Column(index, heading, name, key_of(name), own_unit)
        values.append(_Value(column, as_quantity(table, column, unit or None)))
    return values


def switched_columns(before: ValueColumns, after: ValueColumns) -> list[Switch]:
    """A series is named by its column's subject, except that a table's only time needs no name."""
    old, new = _values(before), _values(after)
    has_one_time = all(sum(each.quantity.is_time for each in side) == 1 for side in (old, new))
    switches = []
    for now in new:
        feeding = [
            then
            for then in old
            if then.quantity.is_time == now.quantity.is_time
            and (
                then.quantity.subject == now.quantity.subject
                or (has_one_time and now.quantity.is_time)
            )
        ]
        if feeding and all(then.column.key != now.column.key for then in feeding):
            was, has = feeding[0].quantity, now.quantity
            alike = was.subject == has.subject and was.rank == has.rank and has.rank is not None
            switches.append(Switch(feeding[0].column.label, now.column.label, alike))
    return switches
