"""nvprof's GPU trace as text or CSV, and nsys's as CSV: a row for each launch, copy or fault."""

import re
from functools import lru_cache

from kernelwatch.formats.measurements import NOT_A_KERNEL, Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.readers.launches import is_transfer, launch_shape
from kernelwatch.formats.readers.nvprof_summary import NEXT_SECTION, TIME
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables

_TEXT_HEADER = re.compile(r"\s*+Start\s+Duration\s+Grid Size", re.I)
_TEXT_ROW = re.compile(rf"\s*+{TIME}\s+(?:-|{TIME})\s+(\S.*)")
_SHAPE = re.compile(r"(\([\d ]+\))\s+(\([\d ]+\))\s+\d+\s+\S+\s+(\S+)\s+(.*)")
_LAUNCH_ID = re.compile(r" \[\d+\]$")


@lru_cache(maxsize=64)
def _origin(device: str) -> Origin:
    """From `TITAN Xp (0)`; the text form may have cut the number off."""
    if device == "NVIDIA GeForce":
        return Origin()  # cut before the model, so every such card would share a testbed
    found = re.fullmatch(r"(.*) \((\d*)\)?", device)
    return Origin(gpu=found[1], gpu_index=found[2]) if found else Origin(gpu=device or None)


def _read_text(source: Source) -> Items:
    after_shape: list[str] = []
    for number, line in enumerate(source.lines, 1):
        source.reached(number)
        if _TEXT_HEADER.match(line):
            after_shape = re.split(r"\s{2,}", line.lower().partition("dsmem*")[2].strip())
        elif after_shape and (row := _TEXT_ROW.match(line)):
            shape = _SHAPE.match(row[5])
            if shape is None:
                yield LeftOutItem(row[5].rpartition("  ")[2], NOT_A_KERNEL)
                continue
            cells = re.split(r"\s{2,}", shape[4].strip(), maxsplit=max(1, len(after_shape) - 1))
            yield Measurement(
                f"line {number}",
                _LAUNCH_ID.sub("", cells[-1]),
                float(row[3]) if row[3] else None,
                row[4],
                _origin(dict(zip(after_shape, cells, strict=False)).get("device", "")),
                details={**launch_shape(shape[1], shape[2]), "shared": shape[3]},
            )


def _sizes(row: Row, name: str) -> str:
    columns = (row.table.find(f"{name}{axis}") for axis in "xyz")
    return " ".join(f"{row.quantity(c, whole=True)[0] or 1:.0f}" for c in columns if c)


def _read_csv(source: Source, grid: str, block: str, shared_memory: str) -> Items:
    is_header = {"start", "duration", f"{grid}x"}.issubset
    for table in find_tables(source, "duration", is_header, ends=NEXT_SECTION):
        shared = table.find(shared_memory)
        for row in table.rows():
            name = _LAUNCH_ID.sub("", row.text(table.need("name")))
            if not name or table.is_stray(row):
                continue
            if is_transfer(name) or row.get(f"{grid}x") in ("", "-"):
                yield LeftOutItem(name, NOT_A_KERNEL)
                continue
            value, unit = row.quantity(table.need("duration"))
            details = launch_shape(_sizes(row, grid), _sizes(row, block))
            if shared:
                details["shared"] = row.param(shared)
            origin = _origin(row.get("device"))
            yield Measurement(row.where, name, value, unit, origin, details=details)


def read_nvprof(source: Source) -> Items:
    if source.mentions("Grid Size"):
        yield from _read_text(source)
    yield from _read_csv(source, "grid", "block", "dynamicsmem")


def read_nsys(source: Source) -> Items:
    return _read_csv(source, "grd", "blk", "dymsmem(mb)")
