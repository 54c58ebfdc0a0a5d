"""Cache effects: times that a warm cache improves, and DRAM traffic beyond the minimum."""

from kernelwatch.findings.rules.limits import IMPLAUSIBLE_SHARE, over_limit, wrong_counts
from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import bandwidth, size, times
from kernelwatch.units import format_value
from kernelwatch.wire.diagnosis import Finding

_COLD_TO_WARM = 1.3
_EXCESS_TRAFFIC = 1.3
# Below this, code and page tables are a visible part of the traffic.
_MIN_BYTES = 4e6


def cache_flattered(subject: Subject) -> Finding | None:
    value, timing, rates = subject.result.value, subject.timing, subject.rates
    if not value or subject.is_tiny:
        return None
    if timing.floor_s and timing.warm_s and value >= _COLD_TO_WARM * timing.warm_s:
        return Finding(
            kind="cache_flattered",
            message=f"With its data left in the cache it takes {format_value(timing.warm_s)}, "
            f"{times(value / timing.warm_s)} faster than the {format_value(value)} from memory.",
            next_step="A loop that times it on the same data reads the smaller figure. Expect "
            "that only if the step before leaves the data in the cache.",
        )
    if not rates.gb_per_s or not rates.memory_share or rates.memory_share <= IMPLAUSIBLE_SHARE:
        return None
    if wrong_counts(subject) or over_limit(subject):
        return None
    return Finding(
        kind="cache_flattered",
        message=f"Its {bandwidth(rates.gb_per_s)} is {times(rates.memory_share)} what memory "
        "gives, so the cache serves part of the bytes, or they are counted too high.",
        next_step="Measure a case several times the size of the cache.",
    )


def excess_traffic(subject: Subject) -> Finding | None:
    counts, profile = subject.result.counts, subject.diagnosis.profile
    if not (counts and counts.bytes and profile and profile.note is None):
        return None
    moved = sum(each.dram_bytes or 0 for each in subject.diagnosis.launches)
    if subject.rates.bound != "memory" or moved < _EXCESS_TRAFFIC * max(counts.bytes, _MIN_BYTES):
        return None
    return Finding(
        kind="excess_traffic",
        message=f"It moves {size(moved)} through memory, {times(moved / counts.bytes)} the "
        f"{size(counts.bytes)} that the operation needs.",
        next_step="Fuse the passes, and keep what is used twice in registers or shared memory.",
    )
