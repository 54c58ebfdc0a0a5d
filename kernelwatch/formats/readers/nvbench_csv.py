"""NVBench's CSV. Columns stand in order of first use, so axes may follow the summaries."""

import re
from dataclasses import replace
from itertools import zip_longest
from unicodedata import normalize

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.table_reader import Outcome, TableReader
from kernelwatch.formats.mapping.uses import FACT, PARAM, Use, Uses
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables

# Best first, each with its method, as in NVBench's JSON.
_TIMES = {"gputime": "nvbench", "batchgpu": "nvbench-batch", "cputime": "nvbench-cpu"}
_SUMMARY = re.compile(r".*\((sec|bytes|(elem|bytes)/sec)\)|BW(Peak|Util)", re.I)
_MANY_DIGITS = re.compile(r"\.\d*[1-8]{2}\d*[1-8]\d{5}")
_LEADING: dict[str, Use] = {
    "benchmark": Use("kernel"),
    "device": Use("gpu_index"),
    "devicename": Use("gpu"),
}


class _Reader(TableReader):
    format_id = "nvbench"
    keeps_labels = True

    def work_out_uses(self) -> Uses:
        table, skipped = self.table, self.table.need("skipped")
        later = [column for column in table.columns[skipped.index + 1 :] if column.label]
        times = [c for key in _TIMES for c in later if c.key == key and c.unit]
        self._times = {column: _TIMES[column.key] for column in times}
        uses = {c: _LEADING.get(c.key, PARAM) for c in table.columns[: skipped.index] if c.label}
        uses |= {skipped: FACT} | dict.fromkeys(later, FACT)
        uses |= self._late_axes(later)
        uses |= {column: FACT for column in uses if column.key.endswith("(pow2)")}
        return uses | dict.fromkeys(times[:1], Use("value", "s"))

    def _late_axes(self, columns: list[Column]) -> Uses:
        """An axis comes with the first row of its benchmark, and before that row's summaries."""
        first_used: dict[Column, Row] = {}
        openings: dict[str, int] = {}
        for row in self.table.scan():
            openings.setdefault(row.get("benchmark"), row.line)
            first_used |= {c: row for c in columns if c not in first_used and row.text(c)}
        axes, later_openings = Uses(), set(list(openings.values())[1:])
        summaries_line = None  # of the row whose summaries these columns are
        for column, following in zip_longest(columns, columns[1:]):
            if (used := first_used.get(column)) is None:
                continue
            counts_samples = column.key == "samples" and following and following.key in _TIMES
            if counts_samples or _SUMMARY.fullmatch(normalize("NFKC", column.label)):
                summaries_line = used.line
            if used.line in later_openings and used.line != summaries_line:
                # A benchmark's own summary stands here too, and is seldom a short number.
                is_long = _MANY_DIGITS.search(used.text(column))
                axes[column] = Use("fact", may_be_param="always") if is_long else PARAM
        return axes

    def outcome(self, row: Row, column: Column) -> Outcome:
        return ("skipped", None) if row.get("skipped").lower() == "yes" else ("unchecked", None)

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        if item.value is None and not self.uses[column].given:
            column = next((each for each in self._times if row.text(each)), column)
            item.value = row.quantity(column)[0]
        if column not in self._times:
            return replace(item, metric=column.name)
        return replace(item, metric=None, origin=replace(item.origin, method=self._times[column]))


def read(source: Source) -> Items:
    for table in find_tables(source, "skipped", {"benchmark", "devicename", "skipped"}.issubset):
        yield from _Reader(table).items()
