"""The kernel statistics of rocprof and rocprof-compute, and rocprof's list of dispatches."""

import re
from dataclasses import replace

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import DETAIL, Use, Uses, by_heading
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables

_USES = {
    "name kernelname": Use("kernel"),
    "gpu-id gpuid": Use("gpu_index"),
    "grd": DETAIL,
    "wgr": DETAIL,
}
_HEADERS = (
    {"name", "calls", "totaldurationns", "averagens"},
    {"kernelname", "count", "sum", "median", "pct"},
    {"kernelname", "beginns", "endns", "durationns"},
)
# The reports of API calls, copies and domains have the same header.
_NO_KERNEL = re.compile(
    r"(__)?hip[A-Z]\w*|hsa_\w+|Copy(Host|Device)To(Host|Device)|FillBuffer|MEMORY_\w+|\w+_API"
    r"|KERNEL_DISPATCH"
)
_DESCRIPTOR = re.compile(r" \[clone \.kd\]$|\.kd$")


class _Reader(TableReader):
    format_id = "rocprof"

    def work_out_uses(self) -> Uses:
        value = self.table.need("median", "averagens", "durationns")
        return by_heading(self.table, _USES) | {value: Use("value", value.unit or "ns")}

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement | LeftOutItem:
        if _NO_KERNEL.fullmatch(item.name):
            return LeftOutItem(item.name, "a call on the host or a copy, not a kernel")
        # Only some versions add the name of the kernel's descriptor.
        return replace(item, kernel=_DESCRIPTOR.sub("", item.name))


def read(source: Source) -> Items:
    tables = find_tables(source, "durationns|pct", lambda keys: any(h <= keys for h in _HEADERS))
    for table in tables:
        yield from _Reader(table).items()
