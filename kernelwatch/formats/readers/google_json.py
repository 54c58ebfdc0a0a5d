"""Google Benchmark's JSON. The value is `real_time`, which holds a manual GPU time too."""

from collections import defaultdict
from typing import Any

from pydantic import BaseModel, ConfigDict

from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin, environment_of
from kernelwatch.formats.readers.google_records import COUNTER, Record, context_date, measurements
from kernelwatch.formats.source import Source

_OWN_KEYS = {
    *("per_family_instance_index", "repetitions", "repetition_index", "threads"),
    *("cpu_time", "label", "aggregate_unit", "skip_message"),
    *("cpu_coefficient", "real_coefficient", "big_o", "rms"),
}


class _Entry(BaseModel):
    model_config = ConfigDict(extra="allow")

    name: str
    family_index: int | None = None
    run_name: str | None = None
    run_type: str | None = None
    aggregate_name: str | None = None
    iterations: float | None = None
    real_time: float | None = None
    time_unit: str | None = None
    error_occurred: bool = False
    error_message: str | None = None
    skipped: bool = False


class _File(BaseModel):
    context: dict[str, Any] = {}
    benchmarks: list[_Entry]


def _record(where: str, entry: _Entry, origin: Origin) -> Record:
    measurement = Measurement(where, entry.name, entry.real_time, entry.time_unit, origin)
    if entry.error_occurred:
        measurement.status, measurement.message = "error", entry.error_message
    elif entry.skipped:
        measurement.status = "skipped"
    kind = (entry.run_type or "").strip().lower()
    if kind == "iteration":
        return Record(measurement, run_name=entry.run_name or entry.name)
    if kind == "aggregate":
        stem, _, suffix = entry.name.rpartition("_")
        aggregate = (entry.aggregate_name or suffix).strip().lower()
        return Record(measurement, run_name=entry.run_name or stem, aggregate=aggregate)
    return Record(measurement, entry.iterations)


def _items(file: _File, source: Source) -> Items:
    date = file.context.get("date")
    origin = Origin(
        started_at=context_date(str(date), "context.date", source) if date else None,
        environment=environment_of(
            file.context, "host_name", "library_version", "library_build_type"
        ),
    )
    records, families = [], defaultdict[str, list[int | None]](list)
    for index, entry in enumerate(file.benchmarks):
        record = _record(f"benchmarks.{index}", entry, origin)
        # One name in two families is two benchmarks. They are counted, since a family's own
        # index moves whenever a benchmark is added above it.
        own = families[entry.run_name or entry.name]
        own += [] if entry.family_index in own else [entry.family_index]
        record.measurement.details = {"registration": own.index(entry.family_index) + 1}
        records.append(record)
    yield from measurements(records)
    counters = {key for entry in file.benchmarks for key in entry.model_extra or ()} - _OWN_KEYS
    yield from (LeftOutItem(name, COUNTER) for name in sorted(counters))


def read(content: Any, source: Source) -> Items | None:
    if not (isinstance(content, dict) and isinstance(content.get("benchmarks"), list)):
        return None
    timed = any(isinstance(each, dict) and "real_time" in each for each in content["benchmarks"])
    return _items(_File.model_validate(content), source) if timed or "context" in content else None
