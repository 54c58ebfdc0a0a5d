"""Google Benchmark's CSV, below any number of lines of context."""

import re

from kernelwatch.formats.mapping.summary_rows import summary_label
from kernelwatch.formats.measurements import (
    STRAY_LINE,
    TOTAL,
    Items,
    LeftOutItem,
    Measurement,
    Origin,
)
from kernelwatch.formats.readers.google_records import COUNTER, Record, context_date, measurements
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table, find_tables

_OWN_KEYS = {
    *("name", "iterations", "realtime", "cputime", "timeunit", "label"),
    *("erroroccurred", "errormessage", ""),
}
_DATE_LINE = re.compile(r'[ "]*(\d{1,4}[-/.]\d\d?[-/.]\d{1,4}[ T]\d[-+:.\dZ]+)[ ",;\t]*')
_LINES_OF_CONTEXT = 40


def _origin(table: Table) -> Origin:
    for line in range(table.header_line - 1, max(0, table.header_line - _LINES_OF_CONTEXT), -1):
        if found := _DATE_LINE.fullmatch(table.source.lines[line - 1]):
            return Origin(started_at=context_date(found[1], f"line {line}", table.source))
    return Origin()


def _record(row: Row, origin: Origin) -> Record:
    value, unit = row.quantity(row.table.need("realtime"))
    measurement = Measurement(
        row.where, row.get("name"), value, unit or row.get("timeunit"), origin
    )
    failed = row.get("erroroccurred").lower()
    if failed == "true":
        measurement.status, measurement.message = "error", row.get("errormessage")
    elif failed == "false" and value is None:
        measurement.status = "skipped"
    return Record(measurement, row.get("iterations"))


def read(source: Source) -> Items:
    for table in find_tables(source, "cpu", {"name", "realtime", "cputime"}.issubset):
        origin, records = _origin(table), []
        for row in table.rows():
            if table.is_stray(row):
                yield LeftOutItem(row.where, STRAY_LINE)
            elif summary_label(row) and not row.get("timeunit"):
                yield LeftOutItem(row.where, TOTAL)
            else:
                records.append(_record(row, origin))
        yield from measurements(records)
        for column in table.columns:
            if column.key not in _OWN_KEYS:
                yield LeftOutItem(column.label, COUNTER)
