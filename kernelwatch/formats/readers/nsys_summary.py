"""The kernel summary of `nsys stats`, as CSV or as the columns that it prints."""

import re
from collections import Counter
from dataclasses import replace

from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.readers.launches import launch_shape
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table, find_tables

_NEXT_REPORT = r'[ "]*(Processing |\*\* |SKIPPED|Generating |Generated|Exporting |\[\d+/\d+\])'
_RULE = re.compile(r" *+-++(?: {2,}+-++){4,} *")


def _with_tabs(source: Source) -> Source:
    """Cuts printed columns where the rule of dashes below their headings has gaps."""
    rules = [index for index, line in enumerate(source.lines) if index and _RULE.fullmatch(line)]
    if not rules:
        return source
    lines = list(source.lines)
    for rule, following in zip(rules, [*rules[1:], len(lines) + 1], strict=True):
        starts = [dashes.start() for dashes in re.finditer("-+", source.lines[rule])][:32]
        spans = list(zip(starts, [*starts[1:], None], strict=True))
        for index in range(rule - 1, following - 1):
            if not source.lines[index].strip():
                break
            cells = (source.lines[index][start:end].strip() for start, end in spans)
            lines[index] = "" if index == rule else "\t".join(cells)
    return replace(source, text="\n".join(lines))


def _is_summary(keys: set[str]) -> bool:
    counted = not keys.isdisjoint(("instances", "numcalls", "count", "operations"))
    return counted and not keys.isdisjoint(("totaltime", "time", "total", "total(mb)"))


def _has_share_and_total(table: Table) -> bool:
    """The graphical program calls the share just `Time`."""
    return sum(bool(table.find(key)) for key in ("time(%)", "time", "totaltime")) > 1


def _table_items(table: Table) -> Items:
    if not (table.find("instances") and table.find("name")):
        yield LeftOutItem(f"line {table.header_line}", "not the report cuda_gpu_kern_sum")
        return
    time = table.need("med", "median", "avg", "average")
    # The old layouts state the unit on the total alone, or in the title.
    above = table.source.lines[max(0, table.header_line - 4) : table.header_line]
    titled = any("(nanoseconds)" in line for line in above)
    total_unit = table.need("totaltime", "time").unit or ("ns" if titled else None)
    rows = [row for row in table.rows() if row.get("name") and not table.is_stray(row)]
    cases = Counter((row.get("name"), row.get("gridxyz"), row.get("blockxyz")) for row in rows)
    for row in rows:
        name, grid, block = row.get("name"), row.get("gridxyz"), row.get("blockxyz")
        if name.endswith("\u2026") and cases[name, grid, block] > 1:
            yield LeftOutItem(name, "cut short to another kernel's name: export with --format csv")
            continue
        value, unit = row.quantity(time)
        details = launch_shape(grid, block)
        yield Measurement(row.where, name, value, unit or total_unit, details=details)


def read(source: Source) -> Items:
    if not (source.mentions("instances") or source.mentions("calls")):
        return
    tables = list(find_tables(_with_tabs(source), "avg|average", _is_summary, ends=_NEXT_REPORT))
    if any(map(_has_share_and_total, tables)):
        for table in tables:
            yield from _table_items(table)
