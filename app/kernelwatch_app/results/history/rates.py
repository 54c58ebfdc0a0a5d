"""GFLOP/s and GB/s, worked out from a stored value and its series' counts."""

from kernelwatch.findings.rates import rates_of
from kernelwatch.wire.diagnosis import Rates
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.series import MeasureName
from kernelwatch_app.results.tables import SeriesRow


def giga_count(series: SeriesRow, rate: MeasureName) -> float | None:
    """What is divided by a time to give that rate. None where the series has no such rate."""
    count = series.flops if rate == "gflops" else series.bytes
    return count / 1e9 if count and series.unit == "s" else None


def stored_rates(series: SeriesRow, value: float | None, share: float | None) -> Rates | None:
    """Without reading the result's evidence."""
    counts = Counts(flops=series.flops, bytes=series.bytes)
    rates = rates_of(counts, value) if value and series.unit == "s" else None
    if share is not None:
        rates = rates or Rates()
        rates.share = share
    return rates
