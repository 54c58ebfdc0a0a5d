"""The numbers that a history can show: its value, and what was recorded beside it."""

from operator import attrgetter
from typing import NamedTuple

from kernelwatch.findings.rates import rates_of
from kernelwatch.wire.diagnosis import Rates
from kernelwatch.wire.evidence import Counts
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
    "error": Measure("error", "relative", "lower"),
    "first_call_s": Measure("first call", "s", "lower"),
}
"""Each is a column of the result row."""

_MOST_REGISTERS = 2**16


def recorded(result: Result) -> dict[str, float | None]:
    """Of a kernel with several launches, the one with most registers speaks for it."""
    heaviest = max(result.launches, key=attrgetter("registers")) if result.launches else None
    return {
        "share": result.rates.share if result.rates else None,
        "uncertainty": result.timing.uncertainty if result.timing else None,
        "registers": min(max(heaviest.registers, 0), _MOST_REGISTERS) if heaviest else None,
        "occupancy": heaviest.occupancy if heaviest else None,
        "error": result.accuracy.error if result.accuracy else None,
        "first_call_s": result.timing.first_call_s if result.timing else None,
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
