"""The kernel summary of `nsys stats`, as CSV or as the columns that it prints."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import PureWindowsPath

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import DETAIL, Use, Uses, by_heading
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.readers.launches import added_columns, launch_shape
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table, find_tables

_NEXT_REPORT = r'[ "]*(Processing |\*\* |SKIPPED|Generating |Generated|Exporting |\[\d+/\d+\])'
_PROFILE = re.compile(r'[ "]*Processing \[(.+?)\] with \[(.+?)\]')
_RULE = re.compile(r" *+-++(?: {2,}+-++){4,} *")
_OWN_KEYS = re.compile(
    r"time(\(%\))?|totaltime|instances|avg|average|med(ian)?|m(in|ax)(imum)?|stddev|name|\w+xyz"
)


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


def _launch(row: Row) -> tuple[str, str, str]:
    return row.get("name"), row.get("gridxyz"), row.get("blockxyz")


class _Reader(TableReader):
    format_id = "nsys"

    def work_out_uses(self) -> Uses:
        table = self.table
        self._launches = Counter(map(_launch, table.scan()))
        # The old layouts state the unit on the total alone, or in the title.
        above = self.source.lines.between(table.header_line - 4, table.header_line)
        titled = any("(nanoseconds)" in line for line in above)
        total_unit = table.need("totaltime", "time").unit or ("ns" if titled else None)
        time = table.need("med", "median", "avg", "average")
        uses = {"name": Use("kernel"), time.key: Use("value", time.unit or total_unit)}
        return by_heading(table, uses) | dict.fromkeys(added_columns(table, _OWN_KEYS), DETAIL)

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement | LeftOutItem:
        name, grid, block = _launch(row)
        if name.endswith("\u2026") and self._launches[name, grid, block] > 1:
            return LeftOutItem(name, "cut short to another kernel's name: export with --format csv")
        return replace(item, details={**item.details, **launch_shape(grid, block)})


def read(source: Source) -> Items:
    if not (source.mentions("instances") or source.mentions("calls")):
        return
    source = _with_tabs(source)
    tables = list(find_tables(source, "avg|average", _is_summary, ends=_NEXT_REPORT))
    if not any(map(_has_share_and_total, tables)):
        return
    reports, profile, read_to = Counter[tuple[str, ...]](), "", 0
    for table in tables:
        for found in filter(
            None, map(_PROFILE.match, source.lines.between(read_to, table.header_line))
        ):
            # A script may write each profile over the last.
            reports[found.groups()] += 1
            count = reports[found.groups()]
            profile = PureWindowsPath(found[1]).stem[:200] + f" #{count}" * (count > 1)
        read_to = table.header_line
        if not (table.find("instances") and table.find("name")):
            yield LeftOutItem(f"line {table.header_line}", "not the report cuda_gpu_kern_sum")
            continue
        for item in _Reader(table).items():
            if isinstance(item, Measurement):
                item.details = {**item.details, "profile": profile}
            yield item
