"""GFLOP/s and GB/s from an operation's counts, and their share of a testbed's ceilings."""

import math

from kernelwatch.dtypes import PRECISIONS
from kernelwatch.wire.diagnosis import Ceilings, Rates
from kernelwatch.wire.evidence import Counts


def ratio(above: float | None, below: float | None) -> float | None:
    """The quotient, or None if it is not a finite number."""
    if above is None or not below:
        return None
    quotient = above / below
    return quotient if math.isfinite(quotient) else None


def rates_of(counts: Counts, seconds: float, ceilings: Ceilings | None = None) -> Rates | None:
    gflops, gb_per_s = (
        ratio(count / 1e9, seconds) if count else None for count in (counts.flops, counts.bytes)
    )
    if gflops is None and gb_per_s is None:
        return None
    rates = Rates(gflops=gflops, gb_per_s=gb_per_s, intensity=ratio(gflops, gb_per_s))
    if ceilings is None:
        return rates
    rates.memory_share = ratio(gb_per_s, memory_limit_gb_per_s(counts, ceilings))
    rates.compute_share = ratio(gflops, compute_limit_gflops(counts, ceilings))
    memory, compute = rates.memory_share or 0, rates.compute_share or 0
    if memory or compute:
        rates.bound = "memory" if memory >= compute else "compute"
        rates.share = max(memory, compute)
    return rates


def memory_limit_gb_per_s(counts: Counts, ceilings: Ceilings) -> float | None:
    """Reads that can be paired with writes run at the copy rate, and the rest at the read rate."""
    read, copy = ceilings.read_gb_per_s, ceilings.copy_gb_per_s
    if not (read and copy and counts.bytes and counts.written_bytes):
        return read or copy
    written = min(counts.written_bytes / counts.bytes, 1)
    paired = 2 * min(written, 1 - written)
    return ratio(1, paired / copy + (1 - paired) / read)


def compute_limit_gflops(counts: Counts, ceilings: Ceilings) -> float | None:
    """The highest ceiling that the precision allows, including that of a type it widens to."""
    precision, allowed = counts.precision, []
    while precision:
        allowed += [ceilings.peak_gflops.get(precision), ceilings.tensor_peak_gflops.get(precision)]
        precision = PRECISIONS[precision].widens_to if precision in PRECISIONS else None
    return max(filter(None, allowed), default=None)
