"""Nsight Compute's details page as CSV: a row for each launch and metric, or its summary."""

import re

from kernelwatch.formats.columns import Column, key_of
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.readers.launches import added_columns, launch_shape
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table, find_tables
from kernelwatch.units import seconds_per

# Best first. For one launch, every roll-up of the duration is the same number.
TIME_KEYS = (
    *(f"gputimeduration.{rollup}" for rollup in ("sum", "avg", "max", "min")),
    "duration",
    *(f"gputimeactive.{rollup}" for rollup in ("sum", "avg")),
)
NO_TIME = "has no duration: profile with --metrics gpu__time_duration.sum"

# NVTX's columns have a colon.
OWN_KEYS = (
    r"id|process(id|name)|hostname|kernel(name|time)|context|stream|(block|grid)size|cc|.*:.*"
    r"|device(id|name)?|(function|mangled|demangled|original)name"
)
_OF_THIS_PAGE = re.compile(
    rf"{OWN_KEYS}|(section|metric|rule|estimatedspeedup|bodyitem)\w*|invocations|m(in|ax)imum|average"
)


def _measurement(row: Row, added: dict[Column, str]) -> Measurement:
    unit = row.get("metricunit")
    column = row.table.need("metricvalue", "average")
    whole = seconds_per(unit) == 1e-9 and column.key == "metricvalue"
    value, own_unit = row.quantity(column, whole=whole)
    return Measurement(
        row.where,
        row.get("kernelname"),
        value,
        own_unit or unit,
        Origin(gpu_index=row.get("device", "deviceid") or None),
        details=launch_shape(row.get("gridsize"), row.get("blocksize")) | row.params(added),
    )


def _table_items(table: Table) -> Items:
    identity = ("id", "processid", "kernelname", "gridsize", "blocksize", "device")
    added = added_columns(table, _OF_THIS_PAGE)
    columns = [*map(table.find, identity), *added]
    metric = table.need("metricname")
    launches: dict[tuple[str, ...], tuple[int, Measurement] | None] = {}
    for row in table.rows():
        if not row.text(metric):
            continue  # a rule's advice, or other output
        launch = tuple(row.text(column) for column in columns)
        best = launches.setdefault(launch, None)
        key = key_of(row.text(metric))
        if key in TIME_KEYS and not table.is_stray(row):
            rank = TIME_KEYS.index(key)
            if best is None or best[1].value is None or rank < best[0]:
                launches[launch] = rank, _measurement(row, added)
    for launch, best in launches.items():
        yield best[1] if best else LeftOutItem(launch[identity.index("kernelname")], NO_TIME)


def read(source: Source) -> Items:
    for table in find_tables(source, "unit", {"kernelname", "metricname", "metricunit"}.issubset):
        yield from _table_items(table)
