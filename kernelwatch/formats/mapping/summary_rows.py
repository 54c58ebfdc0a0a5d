"""Rows that sum up other rows. A kernel may be called `total` or `mean` too."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column
from kernelwatch.formats.measurements import STRAY_LINE, TOTAL, LeftOutItem
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted

_NO_KERNELS_NAME = r"(grand|sub) ?totals?|totals|averages?|overall|geo(metric)? ?mean|summary"
_LABEL = re.compile(rf"({_NO_KERNELS_NAME}|avg|total|sum|mean|median|min|max|std(dev)?):?", re.I)
_MAX_ROWS_HELD = 20


def summary_label(row: Row) -> str | None:
    """Only the row's first word counts, so that `pool,avg` is a kernel and its param."""
    for cell in map(str.strip, row.cells):
        if cell[:1].isalpha():
            return cell if _LABEL.fullmatch(cell) else None
    return None


def _number(text: str) -> float | None:
    values = numbers.possible_values(numbers.split_unit(text)[0])
    return values.get("point", values.get("comma"))


@dataclass
class _Sum:
    total: float = 0
    count: int = 0

    def add(self, value: float) -> None:
        self.total, self.count = self.total + value, self.count + 1

    def gives(self, label: str, text: str) -> bool:
        """Whether the cell is this sum or mean, to within the rounding of the cells."""
        value, fraction = _number(text), re.search(r"[.,](\d+)", text)
        if value is None or self.count < (1 if "total" in label else 2):
            return False
        rounding = 10.0 ** -len(fraction[1]) / 2 if fraction else 0.5
        if re.search("total|sum", label):
            rounding = min(rounding * (self.count + 1), abs(value) / 100)
            return math.isclose(value, self.total, abs_tol=rounding)
        return math.isclose(value, self.total / self.count, abs_tol=rounding)


@dataclass
class RowSorter:
    """Tells a table's measurements from its other lines."""

    table: Table
    value: Column
    identity: list[Column]
    """The columns that tell cases apart."""
    trusts_names: bool
    """A last row `Average` needs no arithmetic. A profiler's may be a kernel of that name."""
    _after_summary: bool = False
    _previous: Row | None = None
    _all: _Sum = field(default_factory=_Sum)
    _group: _Sum = field(default_factory=_Sum)

    def rows(self) -> Iterator[Row | LeftOutItem]:
        held: list[Row] = []  # until it is known whether they end the table
        for row in self.table.rows():
            if self.table.is_stray(row):
                yield LeftOutItem(row.where, STRAY_LINE)
            elif summary_label(row) and len(held) < _MAX_ROWS_HELD:
                held.append(row)
            else:
                yield from (self._sorted(each, is_last=False) for each in held)
                held.clear()
                yield self._counted(row)
        yield from (self._sorted(each, is_last=True) for each in held)

    def _counted(self, row: Row) -> Row:
        self._previous, self._after_summary = row, False
        if (value := _number(row.text(self.value))) is not None:
            self._all.add(value)
            self._group.add(value)
        return row

    def _lacks_a_case(self, row: Row) -> bool:
        """Where the row above has a size or a run's number, this one has a blank or its label."""
        above, label = self._previous, summary_label(row)
        labelled = [column for column in self.table.columns if row.text(column) == label]
        return above is not None and any(
            _number(above.text(column)) is not None and _number(row.text(column)) is None
            for column in self.identity + labelled[:1]
        )

    def _sorted(self, row: Row, *, is_last: bool) -> Row | LeftOutItem:
        label, text = (summary_label(row) or "").lower(), row.text(self.value)
        ends_table = is_last and self._previous is not None
        adds_up = re.match("total|sub|grand|av" + "|sum|mean" * is_last, label) and (
            self._all.gives(label, text) or self._group.gives(label, text)
        )
        # In lower case, `avg` is more often a kind of pooling.
        is_named = re.fullmatch(_NO_KERNELS_NAME, label) or summary_label(row) in ("Avg", "AVG")
        named = ends_table and (self._after_summary or (self.trusts_names and is_named))
        if adds_up or named or self._lacks_a_case(row) or label.endswith(":"):
            self._group, self._after_summary = _Sum(), True
            return LeftOutItem(f"{row.where}: {summary_label(row)}", TOTAL)
        if ends_table and self.trusts_names and label == "total":
            self.table.source.notes.warn(
                f"{quoted(label)} on {row.where} is read as a kernel, "
                "because it is not the sum of the rows above it"
            )
        return self._counted(row)
