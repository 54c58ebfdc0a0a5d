"""How long a plan takes, going by its tiles, its waves and its bytes.

The constants were fitted by least squares to eighteen thousand timings of plans on an H200, and
`benchmarks/plans.py` shows how well they choose. Only the order of plans matters, so they serve
other GPUs too. Times are in microseconds, and rates in bytes or multiply-adds per microsecond.
"""

from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.fma import FmaPlan
from kernelwatch_kernels.gemm.plans.plan import Plan
from kernelwatch_kernels.gemm.plans.steps import cdiv
from kernelwatch_kernels.gemm.plans.tma import LINE_BYTES, TmaPlan
from kernelwatch_kernels.gemm.plans.tma_f64 import TmaF64Plan
from kernelwatch_kernels.gemm.plans.wgmma import ClusterPlan, WgmmaPlan

_LAUNCH = 4.2
_DRAM_RATE = 5_280_000
_L2_RATE = 20_900_000
_ADD_LAUNCH = 1.37
_ADD_SPLIT = 0.000855
_ADD_RATE = 5_530_000
_COPY_LAUNCH = 1.26
_SECOND_COPY = 0.368
_COPY_RATE = 4_900_000
# The larger these are, the better two things that go on at once hide each other.
_DRAM_OVERLAP = 1.82
_STEP_OVERLAP = 2.47

# Of one SM, in the kernels that load through TMA.
_LOAD_RATE = 319_000
_LOAD_LATENCY = 0.586
# What it costs when a tile's lines straddle cache lines, as a factor.
_STRADDLING_LOADS = 1.33
_STRADDLING_STORES = 1.26
# The first stage arrives later when the rest of the ring is asked for at the same time.
_FILL_RATE = 736_000
_MULTICAST_SLOWDOWN = 1.02
_LOCKSTEP_COST = 0.138
_MULTICAST_START = 0.447
_WGMMA_RATE = 5_060_000
# Reading A from shared memory costs as much as this many more columns.
_WGMMA_EXTRA_COLS = 4.37
# The clock falls as more SMs draw power.
_FULL_POWER_SLOWDOWN = 0.366
_F64_RATE = 324_000
_F64_FRAGMENT_COST = 1.68
_F64_FEW_WARPS_SLOWDOWN = 0.557
_F64_EPILOGUE = 0.0829

_EPILOGUE = 0.0675
_PANEL = 0.0446
_TMA_STORE_RATE = 61_600
_STAGED_STORE_RATE = 76_200
_FRAGMENT_STORE_RATE = 117_000
_PAIR_STORE_RATE = 21_700
_ELEMENT_STORE_RATE = 3_250
_TRANSPOSED_ELEMENT_RATE = 10_200
_TRANSPOSED_TMA_SLOWDOWN = 1.74
# The share of an epilogue that delays the next tile, when every panel has somewhere to wait.
_EXPOSED_SHARE = 0.766
# The same, with the start of the next block, when blocks share an SM.
_RESIDENT_EXPOSED_SHARE = 1.37
_CLUSTER_RATE = 16_800

# Of one SM, without tensor cores. The costs are in multiply-adds, for each element moved.
_FMA_RATE = 258_000
_FRAGMENT_COST = 0.62
_WIDE_COPY_COST = 1.4
_NARROW_COPY_COST = 12.6
_FEW_WARPS_SLOWDOWN = 0.154
_FMA_LATENCY = 0.0986
_FMA_EPILOGUE = 0.596
_SLICE_EPILOGUE = 0.0667
# For each of a thread's sums.
_WIDE_STORE = 0.00576
_NARROW_STORE = 0.0325
_WIDE_STORE_RATE = 32_200
_NARROW_STORE_RATE = 16_800
_SLICED_SLOWDOWN = 1.09
_UNALIGNED_COPY_COST = 19.9

# Of sharing the last wave. The slowdown is of every step.
_HANDOVER = 1.25
_HANDOVER_RATE = 125_000
_COLLECTING = 0.211
_COLLECTING_PIECE = 0.0327
_COLLECTING_RATE = 64_300
_FMA_SHARING_SLOWDOWN = 1.05


class _Times(NamedTuple):
    """Of the busiest SM."""

    multiplying: float
    """Until its last tile's sums are complete."""
    finishing: float


def microseconds(plan: Plan) -> float:
    product = plan.product
    own = _fma_times(plan) if isinstance(plan, FmaPlan) else _tma_times(plan)
    reading = (product.m + product.n) * product.k * product.dtype.size / _DRAM_RATE
    total = _LAUNCH + _together(_DRAM_OVERLAP, own.multiplying, reading) + own.finishing
    operands = zip((product.a, product.b), plan.needs(), strict=True)
    if copied := [operand.extent for operand, needs in operands if needs.copies(operand)]:
        total += _COPY_LAUNCH + _SECOND_COPY * (len(copied) - 1)
        total += 2 * sum(copied) * product.k * product.dtype.size / _COPY_RATE
    if plan.writes_partials:
        partials = plan.splits * product.m * product.n * plan.output_dtype.size
        total += _ADD_LAUNCH + _ADD_SPLIT * plan.splits + partials / _ADD_RATE
    return total


def _together(overlap: float, *times: float) -> float:
    """The longest of them, and somewhat more when others come close."""
    return float(sum(time**overlap for time in times) ** (1 / overlap))


def _tma_times(plan: Plan) -> _Times:
    assert isinstance(plan, TmaPlan)
    blocks = plan.tiles * plan.splits
    per_sm = cdiv(blocks, plan.usable_sms)
    busy_sms = plan.usable_sms if plan.last_wave else blocks / per_sm
    resident = min(per_sm, plan.resident)
    step = _tma_step(plan, busy_sms, resident)
    epilogue = between_tiles = _epilogue(plan)
    if resident > 1:
        between_tiles *= _RESIDENT_EXPOSED_SHARE
    elif isinstance(plan, WgmmaPlan) and plan.buffers + plan.held >= plan.panels:
        between_tiles *= _EXPOSED_SHARE
    start = _MULTICAST_START * (plan.multicast != (1, 1))
    start += min(plan.stages, plan.steps) * resident * plan.stage_bytes / _FILL_RATE
    multiplying = (per_sm - 1) * between_tiles
    if plan.last_wave:
        multiplying += (per_sm - 1) * plan.steps * step + _last_wave(plan, step)
    else:
        full_waves, rest = divmod(per_sm, resident)
        last_step = _tma_step(plan, busy_sms, rest) if rest else 0
        multiplying += plan.steps * (full_waves * step + last_step)
    return _Times(multiplying, epilogue + start)


def _tma_step(plan: TmaPlan, busy_sms: float, blocks: int) -> float:
    """Of so many blocks on one SM."""
    down, across = plan.multicast
    a_bytes = plan.rows * LINE_BYTES
    b_bytes = float(plan.stage_bytes - a_bytes)
    if not plan.b_k_major and plan.cols % plan.depth:
        b_bytes *= _STRADDLING_LOADS
    step = _together(
        _STEP_OVERLAP,
        _arithmetic(plan, busy_sms, blocks),
        busy_sms * (a_bytes / across + b_bytes / down) / _L2_RATE,
        (a_bytes + b_bytes) / _LOAD_RATE,
        _LOAD_LATENCY / (plan.stages - 1) / blocks,
    )
    return blocks * step * (_multicast_slowdown(plan) if down * across > 1 else 1)


def _multicast_slowdown(plan: TmaPlan) -> float:
    """Blocks that share loads move in step, so each also waits when another misses in L2."""
    product, (down, across) = plan.product, plan.multicast
    extent, readers = plan.rows, cdiv(product.n, plan.cols)
    if across > 1:
        extent, readers = plan.cols, cdiv(product.m, plan.rows)
    is_shared_in_l2 = readers > 1 and min(down, across) == 1
    from_dram = is_shared_in_l2 * extent / readers / (plan.rows + plan.cols)
    return _MULTICAST_SLOWDOWN + _LOCKSTEP_COST * from_dram


def _last_wave(plan: Plan, step: float, resident: int = 1) -> float:
    """Until the sums of its tiles are complete."""
    if not (wave := plan.last_wave):
        return plan.steps * step
    sums_bytes = plan.rows * plan.cols * plan.product.dtype.accumulator.size
    owning = (plan.steps - wave.pieces * wave.piece_steps) * step
    piece = wave.piece_steps * step + _HANDOVER + resident * sums_bytes / _HANDOVER_RATE
    collecting = _COLLECTING + wave.pieces * (_COLLECTING_PIECE + sums_bytes / _COLLECTING_RATE)
    return max(owning, wave.turns * piece) + collecting


def _arithmetic(plan: TmaPlan, busy_sms: float, blocks: int) -> float:
    """Of one step, for each of so many blocks on one SM."""
    rows, cols = plan.rows, plan.cols
    if isinstance(plan, TmaF64Plan):
        down, across = plan.warps
        work = rows * cols + _F64_FRAGMENT_COST * (rows * across + cols * down)
        warps_per_scheduler = blocks * down * across / 4
        work *= 1 + _F64_FEW_WARPS_SLOWDOWN / warps_per_scheduler**2
        return work * plan.depth / _F64_RATE
    assert isinstance(plan, WgmmaPlan | ClusterPlan)
    slowdown = 1 + _FULL_POWER_SLOWDOWN * busy_sms / plan.hardware.sm_count
    # A step takes equally long in every type, so it is counted as in 16 bits.
    return slowdown * rows * (cols + _WGMMA_EXTRA_COLS) * 64 / _WGMMA_RATE


def _epilogue(plan: TmaPlan) -> float:
    if isinstance(plan, ClusterPlan):
        return plan.inbox_bytes / _CLUSTER_RATE
    size, elements = plan.output_dtype.size, plan.rows * plan.cols
    if not isinstance(plan, WgmmaPlan):
        return _F64_EPILOGUE + elements * size / _PAIR_STORE_RATE
    if plan.store == "TMA":
        slowdown = _STRADDLING_STORES if plan.cols * size % LINE_BYTES else 1
        slowdown = _TRANSPOSED_TMA_SLOWDOWN if plan.product.transposed else slowdown
        return _EPILOGUE + _PANEL * plan.panels + slowdown * elements * size / _TMA_STORE_RATE
    if plan.store == "FRAGMENTS":
        return _EPILOGUE + elements * size / _FRAGMENT_STORE_RATE
    if plan.product.transposed:
        return _EPILOGUE + elements / _TRANSPOSED_ELEMENT_RATE
    rates = {"STAGED": _STAGED_STORE_RATE, "PAIRS": _PAIR_STORE_RATE}
    return _EPILOGUE + elements * size / rates.get(plan.store, _ELEMENT_STORE_RATE)


def _fma_times(plan: FmaPlan) -> _Times:
    product, tile, elements = plan.product, plan.tile, plan.rows * plan.cols
    work = elements * (1 + _FRAGMENT_COST * (1 / tile.thread_rows + 1 / tile.thread_cols))
    for operand, extent in ((product.a, plan.rows), (product.b, plan.cols)):
        if operand.k_major and not plan.transposes_first:
            work += extent * _NARROW_COPY_COST
        elif operand.extent % 4 and not operand.k_major and not plan.aligns_first:
            work += extent * _UNALIGNED_COPY_COST
        else:
            work += extent * _WIDE_COPY_COST
    work *= _SLICED_SLOWDOWN if tile.slices > 1 else 1
    work *= _FMA_SHARING_SLOWDOWN if plan.last_wave else 1

    def step(blocks: int) -> float:
        warps_per_scheduler = blocks * tile.threads / 128
        slowdown = 1 + _FEW_WARPS_SLOWDOWN / warps_per_scheduler**2
        issuing = blocks * work * plan.depth / _FMA_RATE * slowdown
        return _together(_STEP_OVERLAP, issuing, _FMA_LATENCY)

    storing = 4 * elements / (_NARROW_STORE_RATE if product.n % 4 else _WIDE_STORE_RATE)
    storing += (
        tile.thread_rows * tile.thread_cols * (_NARROW_STORE if product.n % 4 else _WIDE_STORE)
    )
    epilogue = _FMA_EPILOGUE + _SLICE_EPILOGUE * (tile.slices - 1) + storing
    if wave := plan.last_wave:
        each = step(tile.resident)
        before = wave.first_tile // wave.workers * (plan.steps * each + epilogue)
        return _Times(before + _last_wave(plan, each, tile.resident), epilogue)
    per_sm = cdiv(plan.tiles * plan.splits, plan.hardware.sm_count)
    full_waves, rest = divmod(per_sm, tile.resident)
    multiplying = plan.steps * (full_waves * step(tile.resident) + (step(rest) if rest else 0))
    return _Times(multiplying + (per_sm - 1) * epilogue / tile.resident, epilogue)
