"""llama.cpp's llama-bench, as CSV, JSON or JSON lines. The value is the tokens in a second."""

import csv
import io
from dataclasses import replace
from functools import cached_property
from typing import Any

from kernelwatch.formats.columns import NOTES, Column
from kernelwatch.formats.dates import read_date
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import DETAIL, FACT, PARAM, Use, Uses, by_heading
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables

_USES = {
    "modeltype": Use("kernel"),
    "gpuinfo": Use("gpu"),
    # A model's path changes with the machine.
    **dict.fromkeys(("modelfilename", "modelsize"), DETAIL),
    # Models of any size that llama.cpp does not know share a type, as `llama ?B Q4_0`.
    "modelnparams": PARAM,
    **dict.fromkeys(("buildcommit", "buildnumber", "cpuinfo", "testtime", *NOTES), FACT),
    **dict.fromkeys(("avg", "stddev", "stddevts"), FACT),  # The first two end in `_ns`.
    "avgts": Use("value", "tokens/s"),
}


class _Reader(TableReader):
    format_id = "llama-bench"

    @cached_property
    def _first_rows(self) -> dict[str, Row]:
        """By build. Each test has its own time, and a build's first is that of its run."""
        found: dict[str, Row] = {}
        for row in self.table.scan():
            found.setdefault(row.get("buildcommit"), row)
        return found

    def work_out_uses(self) -> Uses:
        """The list of settings changes with the version, so whatever is not known is one."""
        of_history = {"buildcommit": Use("commit")} if len(self._first_rows) > 1 else {}
        return by_heading(self.table, _USES | of_history, otherwise=PARAM)

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        first, origin = self._first_rows[row.get("buildcommit")], item.origin
        if origin.started_at is None and (text := first.get("testtime")):
            origin = replace(origin, started_at=read_date(text, first.where, None))
        return replace(item, origin=origin, operation="llama-bench", metric=None)


def read_csv(source: Source) -> Items:
    for table in find_tables(source, "avg", {"buildcommit", "avgts"}.issubset):
        yield from _Reader(table).items()


def read_json(content: Any, source: Source) -> Items | None:
    tests = content if isinstance(content, list) else [content]
    if not all(
        isinstance(test, dict) and {"build_commit", "avg_ts"} <= test.keys() for test in tests
    ):
        return None
    headings = {key: None for test in tests for key in test if not key.startswith("samples_")}
    text = io.StringIO()
    writer = csv.DictWriter(text, list(headings), extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    # The CSV has 1 and 0 for true and false, and both continue one series.
    writer.writerows({k: int(v) if isinstance(v, bool) else v for k, v in t.items()} for t in tests)
    options = source.options.model_copy(update={"decimal": "point"})
    return read_csv(replace(source, text=text.getvalue(), options=options))
