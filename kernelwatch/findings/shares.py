"""Whether a share of the limit can be taken as it reads. Whatever shows one asks here."""

from kernelwatch.wire.diagnosis import Rates, ShareCaveat
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.results import Result

MAX_CACHE_BYTES = 128 * 2**20
# Caches explain a share up to these. A CPU's are never flushed, and its ceilings are less steady.
_MAX_GPU_SHARE, _MAX_CPU_SHARES = 1.2, {"compute": 2, "memory": 8}


def is_beyond_reach(rates: Rates, counts: Counts | None, *, on_cpu: bool) -> bool:
    share = rates.share or 0
    if rates.bound == "memory" and counts and counts.bytes:
        # What a kernel writes last may still be in the cache when the timer stops.
        share *= 1 - min(counts.written_bytes or 0, MAX_CACHE_BYTES) / counts.bytes
    return share > (_MAX_CPU_SHARES[rates.bound or "memory"] if on_cpu else _MAX_GPU_SHARE)


def share_caveat(result: Result, case_counts: Counts | None = None) -> ShareCaveat | None:
    """`case_counts` stand in where the result has none of its own."""
    rates, counts, timing = result.rates, result.counts or case_counts, result.timing
    if rates is None or rates.share is None:
        return None
    if any(finding.kind == "wrong_counts" for finding in result.findings):
        return "implausible"
    # A posted result has no findings, so its numbers must tell. Only a GPU has a launch floor.
    on_cpu = timing is not None and not timing.floor_s
    if not result.builtin and is_beyond_reach(rates, counts, on_cpu=on_cpu):
        return "implausible"
    # With no count of FLOPs, the compute share is unknown, and may be the larger one.
    return "lower_bound" if counts and counts.flops is None and rates.share < 1 else None


def marked(figure: str, caveat: ShareCaveat | None) -> str:
    if caveat == "implausible":
        return "?"
    return f"≥{figure}" if caveat == "lower_bound" else figure
