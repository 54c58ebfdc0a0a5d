"""Uncoalesced accesses and bank conflicts, which only the profiler can see."""

from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import percent, short_name
from kernelwatch.wire.diagnosis import Counters, Finding

# ncu counts a broadcast as waste too, so a well coalesced kernel can score just over 50%.
_POOR_EFFICIENCY = 0.35
# Narrow asynchronous copies count as conflicts, up to about a fifth of the wavefronts.
_CONFLICTED = 0.4
_MIN_EVENTS = 1000
_GOOD_SHARE = 0.8


def uncoalesced(subject: Subject) -> Finding | None:
    if not (main := _dominant_launch(subject)):
        return None
    ways = [
        (name, efficiency, sectors)
        for name, efficiency, sectors in (
            ("loads", main.load_efficiency, main.load_sectors),
            ("stores", main.store_efficiency, main.store_sectors),
        )
        if efficiency and sectors
    ]
    fetched = sum(sectors for _, _, sectors in ways)
    used = sum(efficiency * sectors for _, efficiency, sectors in ways)
    # Asynchronous copies have no efficiency of their own, and are taken as coalesced.
    copied = 0 if main.load_efficiency else max(main.load_sectors or 0, _dram_sectors(main))
    if fetched < _MIN_EVENTS or used + copied > _POOR_EFFICIENCY * (fetched + copied):
        return None
    poor = [f"{name} use {percent(share)}" for name, share, _ in ways if share <= _POOR_EFFICIENCY]
    return Finding(
        kind="uncoalesced",
        message=f"In `{short_name(main.name)}`, {' and '.join(poor)} of each 32-byte sector that "
        "they touch: neighbouring threads reach for addresses far apart.",
        next_step="Let threadIdx.x run along the contiguous dimension, or turn the tile round in "
        "shared memory.",
    )


def bank_conflicts(subject: Subject) -> Finding | None:
    main = _dominant_launch(subject)
    if not main or not main.bank_conflicts or not main.shared_wavefronts:
        return None
    share = min(main.bank_conflicts / main.shared_wavefronts, 1)
    if share < _CONFLICTED or main.bank_conflicts < _MIN_EVENTS:
        return None
    return Finding(
        kind="bank_conflicts",
        message=f"In `{short_name(main.name)}`, {main.bank_conflicts:,.0f} bank conflicts make up "
        f"{percent(share)} of the passes through shared memory.",
        next_step="Pad each row of the shared tile by one element, as in tile[32][33], so that a "
        "column lies in 32 banks.",
    )


def _dominant_launch(subject: Subject) -> Counters | None:
    """The launch that takes most of the time, unless the kernel is cuBLAS's or near its limit."""
    main = subject.main_counters
    if not main or subject.is_library or (subject.rates.share or 0) >= _GOOD_SHARE:
        return None
    total_s = sum(each.profiled_s or 0 for each in subject.diagnosis.launches)
    return main if 2 * (main.profiled_s or 0) >= total_s else None


def _dram_sectors(counters: Counters) -> float:
    return (counters.dram_bytes or 0) / 32
