"""llama.cpp's llama-bench, as CSV, JSON or JSON lines. The value is the tokens in a second."""

import csv
import io
from dataclasses import replace
from typing import Any

from kernelwatch.formats.columns import NOTES, Column
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import DETAIL, FACT, PARAM, Use, Uses, by_heading
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables

_USES = {
    "modeltype": Use("kernel"),
    "gpuinfo": Use("gpu"),
    # A model's path changes with the machine.
    **dict.fromkeys(("modelfilename", "modelsize", "modelnparams"), DETAIL),
    **dict.fromkeys(("buildcommit", "buildnumber", "cpuinfo", "testtime", *NOTES), FACT),
    **dict.fromkeys(("avg", "stddev", "stddevts"), FACT),  # The first two end in `_ns`.
    "avgts": Use("value", "tokens/s"),
}


class _Reader(TableReader):
    format_id = "llama-bench"

    def work_out_uses(self) -> Uses:
        """The list of settings changes with the version, so whatever is not known is one."""
        is_history = len({row.get("buildcommit") for row in self.table.scan()}) > 1
        of_history = {"buildcommit": Use("commit")} if is_history else {}
        return by_heading(self.table, _USES | of_history, otherwise=PARAM)

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        return replace(item, operation="llama-bench", metric=None)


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
