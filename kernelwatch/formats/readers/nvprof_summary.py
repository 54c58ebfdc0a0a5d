"""nvprof's summary, as text or CSV. The value is `Avg`, since `Time` is a total."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import chain, islice

from kernelwatch.formats.measurements import NOT_A_KERNEL, Items, LeftOutItem, Measurement, Origin
from kernelwatch.formats.readers.launches import is_transfer
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import find_tables
from kernelwatch.formats.text import quoted

_BANNER = r'[ ",;\t]*+(?:==\d*==|={8})'
_TITLE = r"(API calls|(?:\w+ ){1,4}result):"
NEXT_SECTION = rf"(?i){_BANNER}\s*+(?:{_TITLE}|Profiling application:)"
"""Ends a table. Another line with a banner, such as a warning, may stand among its rows."""
TIME = r"(\d+\.?\d*(?:e[-+]?\d+)?)([num]?s)"

_TEXT_HEADER = re.compile(r"\s*+(Type\s+)?Time\(%\)\s+Time\s+Calls\s+Avg\s", re.I)
_TEXT_ROW = re.compile(
    rf"\s*+(?:([A-Za-z][\w ]*+):)?\s*+[\d.]+%?\s+\S+\s+\d+\s+{TIME}\s+\S+\s+\S+\s+(.+)"
)
_SECTION = re.compile(rf"{_BANNER}\s*+{_TITLE}", re.I)
_COMMAND = re.compile(rf"{_BANNER}\s*+Profiling application: (.*)", re.I)
_DEVICE = re.compile(rf'(?:{_BANNER})?\s*+Device "+(.+) \((\d+)\)"')
_HOST_TIME = "time on the host or in a range, not of a kernel"


@dataclass(frozen=True)
class _Section:
    """What the lines above a table say of it. One log may hold several programs and GPUs."""

    of_kernels: bool = True
    command: str = ""
    origin: Origin = field(default_factory=Origin)

    def after(self, line: str) -> "_Section":
        if command := _COMMAND.match(line):
            return _Section(command=command[1].strip()[:2000])
        if title := _SECTION.match(line):
            return _Section(title[1].lower() == "profiling result", self.command)
        if device := _DEVICE.match(line):
            return replace(self, origin=Origin(gpu=device[1], gpu_index=device[2]))
        return self

    def item(self, measurement: Measurement, kind: str) -> Measurement | LeftOutItem:
        if not self.of_kernels or kind.lower() not in ("", "gpu activities"):
            return LeftOutItem(measurement.name, _HOST_TIME)
        if is_transfer(measurement.name):
            return LeftOutItem(measurement.name, NOT_A_KERNEL)
        return replace(measurement, origin=self.origin, details={"command": self.command})


def _read_text(source: Source) -> Items:
    section, kind = _Section(), None
    for number, line in enumerate(source.lines, 1):
        section = section.after(line)
        if _TEXT_HEADER.match(line):
            kind = ""
        elif kind is not None and (row := _TEXT_ROW.match(line)):
            kind = row[1] or kind  # only the first row of a block is labelled
            measurement = Measurement(f"line {number}", row[4].strip(), float(row[2]), row[3])
            yield section.item(measurement, kind)


def _read_csv(source: Source) -> Items:
    section, seen = _Section(), 0
    is_header = {"time(%)", "calls", "avg", "name"}.issubset
    for table in find_tables(source, "calls", is_header, ends=NEXT_SECTION):
        for line in source.lines.between(seen, table.header_line):
            section = section.after(line)
        seen = table.header_line
        for row in table.rows():
            if row.get("name") and not table.is_stray(row):
                value, unit = row.quantity(table.need("avg"))
                measurement = Measurement(row.where, row.get("name"), value, unit)
                yield section.item(measurement, row.get("type"))


def _warn_of_pooling(source: Source) -> None:
    """A notebook that builds and profiles again leaves such a log, as a loop of repeats does."""
    commands = Counter(found[1].strip() for found in map(_COMMAND.match, source.lines) if found)
    for command, count in commands.items():
        if count > 1:
            source.notes.warn(
                f"{count} profiles of {quoted(command)} are pooled as repetitions: "
                "if they are of different builds or inputs, import each by itself"
            )


def read(source: Source) -> Items:
    items = chain(_read_text(source) if source.mentions("Time(%)") else (), _read_csv(source))
    for first in islice(items, 1):
        _warn_of_pooling(source)
        yield first
    yield from items
