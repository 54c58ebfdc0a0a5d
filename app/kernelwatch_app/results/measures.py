"""The numbers that a history can show: its value, and what was recorded beside it."""

import math
from collections.abc import Callable
from operator import attrgetter
from typing import NamedTuple

from kernelwatch.findings.rates import rates_of
from kernelwatch.wire.diagnosis import Rates
from kernelwatch.wire.evidence import Counts, Launch
from kernelwatch.wire.results import Direction, Result
from kernelwatch.wire.series import MeasureName
from kernelwatch_app.results.tables import SeriesRow


class Measure(NamedTuple):
    label: str
    unit: str
    direction: Direction | None


RATES: dict[MeasureName, Measure] = {
    "gflops": Measure("compute rate", "GFLOP/s", "higher"),
    "gb_per_s": Measure("bandwidth", "GB/s", "higher"),
}
RECORDED: dict[MeasureName, Measure] = {
    "vs_baseline": Measure("speed against baseline", "ratio", "higher"),
    "share": Measure("share of limit", "share", "higher"),
    "uncertainty": Measure("uncertainty", "share", "lower"),
    "registers": Measure("registers", "registers", None),
    "occupancy": Measure("occupancy", "share", None),
    "shared_bytes": Measure("shared memory", "bytes", None),
    "local_bytes": Measure("local memory", "bytes", "lower"),
    "launch_count": Measure("launches", "count", None),
    "block_threads": Measure("threads in a block", "count", None),
    "grid_blocks": Measure("blocks in the grid", "count", None),
    "error": Measure("error", "relative", "lower"),
    "first_call_s": Measure("first call", "s", "lower"),
}
"""Each is a column of the result row."""

_COUNTS: dict[str, Callable[[Launch], int]] = {
    **{name: attrgetter(name) for name in ("registers", "shared_bytes", "local_bytes")},
    "block_threads": lambda launch: math.prod(launch.block),
    "grid_blocks": lambda launch: math.prod(launch.grid),
}
_NO_LAUNCHES = dict.fromkeys([*_COUNTS, "occupancy", "launch_count"])
# A posted result may hold integers that no float does.
_LARGEST_COUNT = 2**63


def has_record(result: Result) -> bool:
    return bool(result.rates or result.timing or result.accuracy or result.launches)


def recorded(result: Result) -> dict[str, float | None]:
    return {
        "share": result.rates.share if result.rates else None,
        "uncertainty": result.timing.uncertainty if result.timing else None,
        "error": result.accuracy.error if result.accuracy else None,
        "first_call_s": result.timing.first_call_s if result.timing else None,
        **(_of_launches(result.launches) if result.launches else _NO_LAUNCHES),
    }


def _of_launches(launches: list[Launch]) -> dict[str, float | None]:
    """Of several launches, the most that any takes, and the lowest occupancy."""
    most = {name: max(map(count, launches)) for name, count in _COUNTS.items()}
    return {
        **{name: float(min(max(count, 0), _LARGEST_COUNT)) for name, count in most.items()},
        "occupancy": min(launch.occupancy for launch in launches),
        "launch_count": len(launches),
    }


def giga_count(series: SeriesRow, rate: MeasureName) -> float | None:
    """What is divided by a time to give that rate. None where the series has no such rate."""
    count = series.flops if rate == "gflops" else series.bytes
    return count / 1e9 if count and series.unit == "s" else None


def stored_rates(series: SeriesRow, value: float | None, share: float | None) -> Rates | None:
    """What a narrow row gives: the series has the counts, and the row the share."""
    counts = Counts(flops=series.flops, bytes=series.bytes)
    rates = rates_of(counts, value) if value and series.unit == "s" else None
    if share is not None:
        rates = rates or Rates()
        rates.share = share
    return rates
