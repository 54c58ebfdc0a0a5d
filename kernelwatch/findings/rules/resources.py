"""Spills, small grids and low occupancy. Each is reported only for a kernel that is slow."""

from math import prod

from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import percent, short_name
from kernelwatch.wire.diagnosis import Finding

# The slow paths of sinf and similar functions reserve this much, and rarely use it.
_HARMLESS_LOCAL_BYTES = 32
_LOW_OCCUPANCY = 0.25
# With this many registers, a compute-bound thread hides latency with independent accumulators.
_REGISTER_TILE = 96
_MIN_SM_SHARE = 0.75
_OCCUPANCY_CURES = {
    "registers": "Keep fewer values live in a thread, or cap registers with __launch_bounds__.",
    "shared_memory": "Use less shared memory in a block, or more threads for the same amount.",
    "blocks": "Use larger blocks: 128 to 256 threads.",
    "warps": "Choose a block size that divides the multiprocessor's threads, such as 256.",
}


def spills(subject: Subject) -> Finding | None:
    launch = max(subject.result.launches, key=lambda each: each.local_bytes, default=None)
    if not launch or not launch.local_bytes or not subject.has_gap:
        return None
    counted = [e.local_sectors for e in subject.diagnosis.launches if e.local_sectors is not None]
    if not (any(counted) if counted else launch.local_bytes > _HARMLESS_LOCAL_BYTES):
        return None
    return Finding(
        kind="spills",
        message=f"Each thread of `{short_name(launch.entry)}` keeps {launch.local_bytes:,} bytes "
        f"in local memory beside its {launch.registers} registers, and it {subject.gap}.",
        next_step="Unroll the loops over a thread's arrays, so that every index is a constant; "
        "then shrink the arrays, or loosen __launch_bounds__.",
    )


def too_few_blocks(subject: Subject) -> Finding | None:
    launch, sm_count = subject.main_launch, subject.run.environment.get("sm_count")
    if not launch or not isinstance(sm_count, int) or sm_count < 1 or not subject.has_gap:
        return None
    blocks = prod(launch.grid)
    resident = blocks / (sm_count * max(launch.blocks_per_sm, 1))
    filled = resident * launch.occupancy
    if blocks < _MIN_SM_SHARE * sm_count:
        state = f"leaves {sm_count - blocks} of the {sm_count} multiprocessors idle"
    elif resident < 1 and filled <= _LOW_OCCUPANCY and subject.rates.bound == "memory":
        state = f"fills {percent(filled)} of the GPU's threads, too few to keep memory busy"
    else:
        return None
    return Finding(
        kind="too_few_blocks",
        message=f"A grid of {blocks:,} {'block' if blocks == 1 else 'blocks'} {state}, and it "
        f"{subject.gap}.",
        next_step="Split the work further: smaller tiles, or several blocks for each sum.",
    )


def low_occupancy(subject: Subject) -> Finding | None:
    launch, sm_count = subject.main_launch, subject.run.environment.get("sm_count")
    if not launch or launch.occupancy > _LOW_OCCUPANCY or not subject.has_gap:
        return None
    # Every block is already resident, so a higher occupancy would not help.
    if isinstance(sm_count, int) and prod(launch.grid) <= sm_count * launch.blocks_per_sm:
        return None
    if subject.rates.bound == "compute" and launch.registers >= _REGISTER_TILE:
        return None
    cause = {
        "registers": f"{launch.registers} registers a thread",
        "shared_memory": f"{launch.shared_bytes:,} bytes of shared memory a block",
    }.get(launch.limiter, f"Blocks of {prod(launch.block)} threads")
    return Finding(
        kind="low_occupancy",
        message=f"{cause} hold occupancy to {percent(launch.occupancy)}, too few warps to hide "
        f"latency, and it {subject.gap}.",
        next_step=_OCCUPANCY_CURES[launch.limiter],
    )
