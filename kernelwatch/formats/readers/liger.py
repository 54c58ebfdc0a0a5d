"""Liger-Kernel's all_benchmark_data.csv. The value is the median, `y_value_50`."""

from dataclasses import replace

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import DETAIL, PARAM, Use, Uses, by_heading
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables
from kernelwatch.wire.params import ParamValue

_USES = {
    "kernelname": Use("operation"),
    "kernelprovider": Use("kernel"),
    "kerneloperationmode": PARAM,
    "xvalue": PARAM,
    "extrabenchmarkconfigstr": Use("params"),
    "metricname": Use("metric"),
    "metricunit": Use("unit"),
    "yvalue50": Use("value"),
    "gpuname": Use("gpu"),
    "ligerversion": DETAIL,
}


class _Reader(TableReader):
    format_id = "liger"

    def work_out_uses(self) -> Uses:
        return by_heading(self.table, _USES)

    def param_name(self, column: Column) -> str:
        return {"kerneloperationmode": "pass", "xvalue": "x_value"}.get(column.key, column.label)

    def params(self, row: Row) -> dict[str, ParamValue]:
        params = super().params(row)
        if "x_value" in params and row.get("xname"):
            params[row.get("xname")] = params.pop("x_value")
        return params

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        metric = self.text(row, "metric").lower()
        if metric == "memory":
            return replace(item, metric=metric, direction="lower")
        return replace(item, metric=None) if item.metric == "speed" else item


def read(source: Source) -> Items:
    for table in find_tables(source, "provider", {"kernelprovider", "yvalue50"}.issubset):
        yield from _Reader(table).items()
