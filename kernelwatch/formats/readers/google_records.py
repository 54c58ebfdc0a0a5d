"""Google Benchmark's records, wherever they are kept: names with arguments, and aggregates."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime

from kernelwatch.formats.dates import read_date
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.source import Source
from kernelwatch.wire.params import ParamValue

COUNTER = "a counter, which has no unit or direction"

_SETTINGS = ("repeats", "iterations", "min_time", "min_warmup_time")
_TIMERS = ("manual_time", "real_time", "process_time")
_USUAL_AGGREGATES = ("mean", "median", "stddev", "cv")


@dataclass
class Record:
    measurement: Measurement
    iterations: object = None
    run_name: str | None = None
    """None in the layouts that mark an aggregate only by the end of its name."""
    aggregate: str | None = None


def context_date(text: str, where: str, source: Source) -> datetime:
    # On Windows the library wrote the C locale's date, which has the month first.
    own_order = re.fullmatch(r"\d\d/\d\d/\d\d \d\d:\d\d:\d\d", text.strip())
    return read_date(
        text, where, source.options.date_order or ("month-first" if own_order else None)
    )


def _named(measurement: Measurement, run_name: str) -> Measurement:
    """`copy/1024/threads:2` is the kernel `copy` with the params arg0 and threads."""
    family, *parts = run_name.split("/")
    params: dict[str, ParamValue] = {}
    details = dict(measurement.details)
    for part in parts:
        named = re.fullmatch(r"([^:]{1,200}):([^:]+)", part)
        if named and named[1] in _SETTINGS:
            details[named[1]] = param_value(named[2])
        elif named and named[1] not in params:
            params[named[1]] = param_value(named[2])
        elif re.fullmatch(r"-?\d+[kMG]?", part):
            params[f"arg{len(params)}"] = param_value(part)
        elif part in _TIMERS:
            params["timer"] = f"{params['timer']}/{part}" if "timer" in params else part
        else:
            family += f"/{part}"
    return replace(measurement, name=run_name, kernel=family, params=params, details=details)


def _mark_aggregates(records: list[Record]) -> None:
    """A benchmark may really be called `reduce_mean`: an aggregate comes with its siblings."""
    names = {record.measurement.name for record in records}
    stems = {n.removesuffix("_stddev") for n in names if n.endswith("_stddev")}
    repeated = {stem for stem in stems if f"{stem}_mean" in names}
    last = None
    for record in records:
        name = record.measurement.name
        stem, _, suffix = name.rpartition("_")
        if record.run_name is None:
            record.run_name = name
            if suffix in ("BigO", "RMS") or (stem in repeated and suffix in _USUAL_AGGREGATES):
                record.run_name, record.aggregate = stem, suffix
            elif (
                last
                and last.aggregate
                and name.startswith(f"{last.run_name}_")
                and name not in repeated
                and name.count("/") == last.measurement.name.count("/")
                and record.iterations == last.iterations
            ):
                record.run_name, record.aggregate = last.run_name, suffix  # the user's own
        last = record


def measurements(records: list[Record]) -> Items:
    """Each benchmark's repetitions, or where the file has none its median, or else its mean."""
    _mark_aggregates(records)
    benchmarks: dict[str, list[Record]] = defaultdict(list)
    for record in records:
        benchmarks[record.run_name or ""].append(record)
    for run_name, own in benchmarks.items():
        kinds = {record.aggregate for record in own}
        best = next((kind for kind in (None, "median", "mean") if kind in kinds), "")
        for record in own:
            if record.aggregate == best:
                yield _named(record.measurement, run_name)
            else:
                yield LeftOutItem(record.measurement.name, "an aggregate, not a benchmark")
