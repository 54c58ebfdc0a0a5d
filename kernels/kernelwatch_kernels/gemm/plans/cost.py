"""How long a plan takes, going by its tiles, its waves and its bytes.

The constants were fitted by least squares to six thousand timings of plans on an H200, and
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

_LAUNCH = 4.21
_DRAM_RATE = 5_560_000
_WRITE_RATE = 35_000_000
_L2_RATE = 9_870_000
_ADD_LAUNCH = 1.56
_ADD_SPLIT = 0.000769
_ADD_RATE = 6_610_000
_COPY_LAUNCH = 0.578
_SEPARATE_COPY_LAUNCH = 1.62
_COPY_RATE = 4_910_000
# The larger these are, the better two things that go on at once hide each other.
_DRAM_OVERLAP = 1.85
_STEP_OVERLAP = 10.9

# Of one SM, in the kernels that load through TMA.
_LOAD_RATE = 126_000
_SHARED_MEMORY_RATE = 370_000
_LOAD_LATENCY = 0.927
_DRAM_SHARE_RATE = 114_000
# What it costs when a tile's lines straddle cache lines, as a factor.
_STRADDLING_LOADS = 1.08
_STRADDLING_STORES = 1.23
# The first stage arrives later when the rest of the ring is asked for at the same time.
_FILL_RATE = 845_000
_WARPGROUP_START = 0.161
_MULTICAST_SLOWDOWN = 1.03
_PAIR_START = 0.538
_QUAD_START = 0.0248
_WGMMA_RATE = 4_530_000
# Reading A from shared memory costs as much as this many more columns.
_WGMMA_EXTRA_COLS = 3.3
# The clock falls as more SMs draw power.
_FULL_POWER_SLOWDOWN = 0.331
_REGISTER_A_SLOWDOWN = 1.07
_F64_RATE = 258_000
_F64_EDGE_COST = 0.41
_F64_FRAGMENT_COST = 0.16
_F64_FEW_WARPS_SLOWDOWN = 1.19
_F64_STEP = 0.0565
_F64_EPILOGUE = 0.166

_EPILOGUE = 0.0195
_PANEL = 0.0388
_TMA_STORE_RATE = 58_400
_STAGED_STORE_RATE = 54_300
_PAIR_STORE_RATE = 34_500
_ELEMENT_STORE_RATE = 3_250
_TRANSPOSED_ELEMENT_RATE = 9_610
_TRANSPOSED_TMA_SLOWDOWN = 1.66
# The share of an epilogue that delays the next tile, when every panel has somewhere to wait.
_EXPOSED_SHARE = 0.798
# The same when a second block on the SM carries on meanwhile.
_RESIDENT_EXPOSED_SHARE = 0.793
_CLUSTER_SPLIT = 0.0655
_CLUSTER_EPILOGUE = 0.114
_CLUSTER_RATE = 31_700

# Of one SM, without tensor cores. The costs are in multiply-adds, for each element moved.
_FMA_RATE = 245_000
_FRAGMENT_COST = 0.46
_WIDE_COPY_COST = 1.67
_NARROW_COPY_COST = 11
_FEW_WARPS_SLOWDOWN = 0.113
_FMA_STEP = 0.0244
_FMA_LATENCY = 0.229
_FMA_EPILOGUE = 0.543
_SLICE_EPILOGUE = 0.0845
# For each of a thread's sums.
_WIDE_STORE = 0.00449
_NARROW_STORE = 0.00507
_WIDE_STORE_RATE = 28_500
_NARROW_STORE_RATE = 4_640
_MANY_SUMS_SLOWDOWN = 1.02
_SLICED_SLOWDOWN = 1.08
_UNALIGNED_COPY_COST = 13.3

# Of sharing the last wave. The slowdowns are of every step.
_HANDOVER = 0.952
_HANDOVER_RATE = 96_700
_COLLECTING = 0.426
_COLLECTING_PIECE = 0.0532
_COLLECTING_RATE = 91_300
_WGMMA_SHARING_SLOWDOWN = 1.01
_F64_SHARING_SLOWDOWN = 0.997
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
    writing = product.m * product.n * product.c_dtype.size / _WRITE_RATE
    total = _LAUNCH + _together(_DRAM_OVERLAP, own.multiplying, reading + writing) + own.finishing
    for operand, needs in zip((product.a, product.b), plan.needs(), strict=True):
        if needs.copies(operand):
            is_overlapped = isinstance(plan, TmaPlan) and not needs.transposes(operand)
            total += _COPY_LAUNCH if is_overlapped else _SEPARATE_COPY_LAUNCH
            total += 2 * operand.extent * operand.k * product.dtype.size / _COPY_RATE
    if plan.writes_partials:
        partials = plan.splits * product.m * product.n * plan.output_dtype.size
        total += _ADD_LAUNCH + _ADD_SPLIT * plan.splits + partials / _ADD_RATE
    return total


def _together(overlap: float, *times: float) -> float:
    """The longest of them, and somewhat more when others come close."""
    return float(sum(time**overlap for time in times) ** (1 / overlap))


def _tma_times(plan: Plan) -> _Times:
    assert isinstance(plan, TmaPlan)
    blocks, (down, across) = plan.tiles * plan.splits, plan.multicast
    waves = cdiv(blocks, plan.usable_sms)
    busy_sms = plan.usable_sms if plan.last_wave else blocks / waves
    resident = min(waves, plan.resident)
    a_bytes = plan.rows * LINE_BYTES
    b_bytes = float(plan.stage_bytes - a_bytes)
    if not plan.b_k_major and plan.cols % plan.depth:
        b_bytes *= _STRADDLING_LOADS
    step = _together(
        _STEP_OVERLAP,
        _arithmetic(plan, busy_sms),
        busy_sms * (a_bytes / across + b_bytes / down) / _L2_RATE,
        (a_bytes + b_bytes) / _LOAD_RATE,
        _shared_memory_bytes(plan) / _SHARED_MEMORY_RATE,
        _first_read_bytes(plan) / _DRAM_SHARE_RATE,
        _LOAD_LATENCY / (plan.stages - 1) / resident,
    )
    step *= _MULTICAST_SLOWDOWN if down * across > 1 else 1
    epilogue = between_tiles = _epilogue(plan)
    if resident > 1:
        between_tiles *= _RESIDENT_EXPOSED_SHARE
    elif isinstance(plan, WgmmaPlan) and plan.buffers + plan.held >= plan.panels:
        between_tiles *= _EXPOSED_SHARE
    start = _PAIR_START * (down * across > 1) + _QUAD_START * (down * across > 2)
    start += min(plan.stages, plan.steps) * resident * plan.stage_bytes / _FILL_RATE
    start += _WARPGROUP_START * plan.rows / 64
    if plan.last_wave:
        step *= _F64_SHARING_SLOWDOWN if isinstance(plan, TmaF64Plan) else _WGMMA_SHARING_SLOWDOWN
    multiplying = (waves - 1) * (plan.steps * step + between_tiles) + _last_wave(plan, step)
    return _Times(multiplying, epilogue + start)


def _last_wave(plan: Plan, step: float, resident: int = 1) -> float:
    """Until the sums of its tiles are complete."""
    if not (wave := plan.last_wave):
        return plan.steps * step
    sums_bytes = plan.rows * plan.cols * plan.product.dtype.accumulator.size
    owning = (plan.steps - wave.pieces * wave.piece_steps) * step
    piece = wave.piece_steps * step + _HANDOVER + resident * sums_bytes / _HANDOVER_RATE
    collecting = _COLLECTING + wave.pieces * (_COLLECTING_PIECE + sums_bytes / _COLLECTING_RATE)
    return max(owning, wave.turns * piece) + collecting


def _shared_memory_bytes(plan: TmaPlan) -> float:
    """In each step, TMA writes a stage, and each warpgroup reads its rows of A and all of B."""
    return plan.stage_bytes + plan.rows / 64 * (64 + plan.cols) * LINE_BYTES


def _arithmetic(plan: TmaPlan, busy_sms: float) -> float:
    """Of one step."""
    rows, cols = plan.rows, plan.cols
    if isinstance(plan, TmaF64Plan):
        down, across = plan.warps
        work = rows * cols + _F64_EDGE_COST * (rows + cols)
        work += _F64_FRAGMENT_COST * (rows * across + cols * down)
        work *= _F64_FEW_WARPS_SLOWDOWN if down * across < 8 else 1
        return work * plan.depth / _F64_RATE + _F64_STEP
    assert isinstance(plan, WgmmaPlan | ClusterPlan)
    slowdown = 1 + _FULL_POWER_SLOWDOWN * busy_sms / plan.hardware.sm_count
    slowdown *= _REGISTER_A_SLOWDOWN if plan.a_in_registers else 1
    # A step takes equally long in every type, so it is counted as in 16 bits.
    return slowdown * rows * (cols + _WGMMA_EXTRA_COLS) * 64 / _WGMMA_RATE


def _first_read_bytes(plan: TmaPlan) -> float:
    """A block's share, in each step, of what comes from DRAM."""
    m, n = plan.product.m, plan.product.n
    lines = min(plan.rows, m) / cdiv(n, plan.cols) + min(plan.cols, n) / cdiv(m, plan.rows)
    return lines * LINE_BYTES


def _epilogue(plan: TmaPlan) -> float:
    if isinstance(plan, ClusterPlan):
        return _CLUSTER_EPILOGUE + _CLUSTER_SPLIT * plan.splits + plan.inbox_bytes / _CLUSTER_RATE
    size, elements = plan.output_dtype.size, plan.rows * plan.cols
    if not isinstance(plan, WgmmaPlan):
        return _F64_EPILOGUE + elements * size / _PAIR_STORE_RATE
    if plan.store == "TMA":
        slowdown = _STRADDLING_STORES if plan.cols * size % LINE_BYTES else 1
        slowdown = _TRANSPOSED_TMA_SLOWDOWN if plan.product.transposed else slowdown
        return _EPILOGUE + _PANEL * plan.panels + slowdown * elements * size / _TMA_STORE_RATE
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
    work *= _MANY_SUMS_SLOWDOWN if tile.thread_rows * tile.thread_cols == 96 else 1
    work *= _SLICED_SLOWDOWN if tile.slices > 1 else 1
    work *= _FMA_SHARING_SLOWDOWN if plan.last_wave else 1

    def step(blocks: int) -> float:
        warps_per_scheduler = blocks * tile.threads / 128
        slowdown = 1 + _FEW_WARPS_SLOWDOWN / warps_per_scheduler**2
        issuing = blocks * work * plan.depth / _FMA_RATE * slowdown + _FMA_STEP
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
