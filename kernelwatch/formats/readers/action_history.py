"""github-action-benchmark's data.js: a whole history, by suite. It is parsed and never run."""

import re
from typing import Any

from pydantic import BaseModel

from kernelwatch.formats.dates import read_date
from kernelwatch.formats.measurements import Items, Measurement, Origin
from kernelwatch.formats.readers import google_records
from kernelwatch.formats.readers.action_custom import Bench
from kernelwatch.formats.source import Source
from kernelwatch.wire.results import Direction

_BIGGER_IS_BETTER = ("pytest", "benchmarkjs", "custombiggerisbetter")


class _Commit(BaseModel):
    """Authors' names and addresses are not read."""

    id: str
    message: str | None = None
    timestamp: str | None = None


class _Entry(BaseModel):
    commit: _Commit
    date: int | float | str
    tool: str = ""
    benches: list[Bench]


class _File(BaseModel):
    entries: dict[str, list[_Entry]]


def _entry_items(where: str, suite: str, entry: _Entry, origin: Origin) -> Items:
    tool = entry.tool.strip().lower()
    better: Direction | None = "higher" if tool in _BIGGER_IS_BETTER else "lower" if tool else None
    records = []
    for bench in entry.benches:
        # For Go, the unit runs on after a tab with the rest of the benchmark's line.
        value, unit = bench.value, (bench.unit or "").strip().partition("\t")[0]
        if tool == "pytest" and unit.lower() == "iter/sec":
            value, unit = value and 1 / value, "s"
        measurement = Measurement(
            where, bench.name, value, unit, origin, operation=suite[:200], direction=better
        )
        if tool == "googlecpp":
            iterations = re.match(r"iterations: (\d+)", str(bench.extra))
            records.append(google_records.Record(measurement, iterations and iterations[1]))
        else:
            yield measurement
    yield from google_records.measurements(records)


def _items(file: _File, source: Source) -> Items:
    order = source.options.date_order
    for suite, entries in file.entries.items():
        for index, entry in enumerate(entries):
            where, commit = f"entries.{suite[:60]}.{index}", entry.commit
            started_at = read_date(str(entry.date), f"{where}.date", order)
            committed_at = started_at
            if commit.timestamp:
                committed_at = read_date(commit.timestamp, f"{where}.commit.timestamp", order)
            origin = Origin(
                started_at=started_at,
                sha=commit.id,
                committed_at=committed_at,
                subject=(commit.message or "").partition("\n")[0][:200] or None,
                entry=index,
            )
            yield from _entry_items(where, suite, entry, origin)


def read(content: Any, source: Source) -> Items | None:
    entries = content.get("entries") if isinstance(content, dict) else None
    if not (isinstance(entries, dict) and all(isinstance(e, list) for e in entries.values())):
        return None
    return _items(_File.model_validate(content), source)
