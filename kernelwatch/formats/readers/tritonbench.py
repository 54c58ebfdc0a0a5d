"""tritonbench's CSV: the shape, then a column for each backend and metric."""

import re
from dataclasses import replace

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.table_reader import Outcome, TableReader
from kernelwatch.formats.mapping.uses import FACT, PARAM, Use, Uses
from kernelwatch.formats.mapping.verdicts import truth_of
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables
from kernelwatch.wire.params import ParamValue

_UNITS = {"latency": "ms", "walltime": "ms", "tflops": "TFLOPS", "gbps": "GB/s"}
# It ends a file's name with eight random characters.
_FILE_NAME = re.compile(r"op_(.+?)(_[a-z0-9_]{8})?")


def _split(column: Column) -> tuple[str, str]:
    backend, _, metric = column.label.rpartition("-")
    return backend, metric.lower()


def _tuple_items(text: str) -> list[str]:
    return [item.strip() for item in text.strip("()").split(",") if item.strip()]


class _Reader(TableReader):
    format_id = "tritonbench"
    has_summary_rows = True
    keeps_labels = True

    def work_out_uses(self) -> Uses:
        columns = [column for column in self.table.columns if column.label]
        shape = self._shape = next((each for each in columns if "-" not in each.label), columns[0])
        if _split(shape)[1] in _UNITS and "-" in shape.label:
            raise InvalidInputError(f"line {self.table.header_line}", "no column holds the shape")
        others = [column for column in columns if column is not shape]
        self._backends: dict[str, dict[str, Column]] = {}
        uses = {shape: PARAM}
        for column in others:
            backend, metric = _split(column)
            self._backends.setdefault(backend, {})[metric] = column
            uses[column] = Use("value", _UNITS[metric]) if backend and metric in _UNITS else FACT
        return uses

    def params(self, row: Row) -> dict[str, ParamValue]:
        params = super().params(row)
        names, sizes = _tuple_items(self._shape.name), _tuple_items(row.text(self._shape))
        if len(names) == len(sizes) and params.pop(self._shape.label, None) is not None:
            params |= zip(names, map(param_value, sizes), strict=True)
        return params

    def outcome(self, row: Row, column: Column) -> Outcome:
        """A backend that failed has its message in its first cell, and nothing in the others."""
        own = self._backends.get(_split(column)[0], {})
        first, *rest = [row.text(each) for each in own.values()] or [""]
        is_number = numbers.possible_values(numbers.split_unit(first)[0])
        if not (is_number or numbers.is_absent(first) or any(rest)):
            return "error", first
        accurate = truth_of(row.text(own.get("accuracy")))
        if accurate is False:
            return "incorrect", "its accuracy is 0"
        return "ok" if accurate else "unchecked", None

    def names(self, row: Row, column: Column) -> tuple[str, str | None]:
        backend, metric = _split(column)
        return backend or column.label, None if metric == "latency" else metric

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        named = _FILE_NAME.fullmatch(self.source.title)
        return replace(item, operation=named[1] if named else self.source.title)


def _is_header(keys: set[str]) -> bool:
    return any(re.fullmatch(r".+-(latency|tflops|gbps|walltime)", key) for key in keys)


def read(source: Source) -> Items:
    for table in find_tables(source, "-latency|-tflops|-gbps|-walltime", _is_header):
        # In any other table, the first column would not be all that tells rows apart.
        others = [column for column in table.columns[1:] if column.key not in ("", "hwroofline")]
        if table.separator == ";" or all("-" in column.label for column in others):
            yield from _Reader(table).items()
