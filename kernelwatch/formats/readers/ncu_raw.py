"""Nsight Compute's raw page as CSV: a row for each launch, a column for each metric."""

import re

from kernelwatch.formats.columns import Column
from kernelwatch.formats.measurements import STRAY_LINE, Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.readers.launches import added_columns, launch_shape
from kernelwatch.formats.readers.ncu_details import NO_TIME, OWN_KEYS, TIME_KEYS
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table, find_tables
from kernelwatch.units import seconds_per

# The last two are how the graphical program exports the page.
_NAMES = ("kernelname", "demangledname", "functionname")
_METRIC = re.compile(r"__|\.|^(thread_)?inst_executed|^memory_")


def _added(table: Table) -> dict[Column, str]:
    if not table.find("processid"):
        return {}  # The graphical program's columns are whichever were on show.
    others = [column for column in table.columns if not _METRIC.search(column.label)]
    return added_columns(table, re.compile(OWN_KEYS), others)


def _is_header(keys: set[str]) -> bool:
    from_ncu = "processid" in keys or any(key.startswith("gputime") and "." in key for key in keys)
    return from_ncu and not keys.isdisjoint(_NAMES)


def read(source: Source) -> Items:
    for table in find_tables(source, "name", _is_header):
        time, added = table.find(*TIME_KEYS), _added(table)
        for row in table.rows():
            if len(table.columns) > 3 and table.is_stray(row):
                yield LeftOutItem(row.where, STRAY_LINE)
            elif time is None:
                yield LeftOutItem(row.get(*_NAMES) or row.where, NO_TIME)
            else:
                whole = seconds_per(time.unit or table.units.get(time.index, "")) == 1e-9
                value, unit = row.quantity(time, whole=whole)
                gpu = row.get("deviceattributedisplayname", "devicename")
                yield Measurement(
                    row.where,
                    row.get(*_NAMES),
                    value,
                    unit,
                    Origin(gpu=gpu or None, gpu_index=row.get("device") or None),
                    details=launch_shape(
                        row.get("gridsize", "launchgridsize"),
                        row.get("blocksize", "launchblocksize"),
                    )
                    | row.params(added),
                )
