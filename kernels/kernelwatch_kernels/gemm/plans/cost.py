"""How long a plan takes, going by its tiles, its waves and its bytes.

The constants were fitted by least squares to several thousand timings of plans on an H100, and
`benchmarks/plans.py` shows how well they choose. Only the order of plans matters, so they serve
other GPUs too. Times are in microseconds, and rates in bytes or multiply-adds per microsecond.
"""

from typing import NamedTuple

from kernelwatch_kernels.gemm.plans.fma import FmaPlan
from kernelwatch_kernels.gemm.plans.plan import Plan
from kernelwatch_kernels.gemm.plans.steps import cdiv
from kernelwatch_kernels.gemm.plans.tma import LINE_BYTES, TmaPlan
from kernelwatch_kernels.gemm.plans.wgmma import ClusterPlan, WgmmaPlan

_LAUNCH = 4.21
_DRAM_RATE = 3_230_000
_L2_RATE = 9_790_000
_ADD_LAUNCH = 2.04
_ADD_RATE = 4_950_000
_COPY_LAUNCH = 0.585
_COPY_RATE = 3_090_000
# The larger these are, the better two things that go on at once hide each other.
_DRAM_OVERLAP = 2.44
_STEP_OVERLAP = 5.44

# Of one SM, in the kernels that load through TMA.
_LOAD_RATE = 126_000
_LOAD_LATENCY = 0.834
_DRAM_SHARE_RATE = 129_000
# What it costs when a tile's lines straddle cache lines, as a factor.
_STRADDLING_LOADS = 1.12
_STRADDLING_STORES = 1.24
_PAIR_START = 0.52
_QUAD_START = 0.0515
_WGMMA_RATE = 4_730_000
# Reading A from shared memory costs as much as this many more columns.
_WGMMA_EXTRA_COLS = 8.01
# The clock falls as more SMs draw power.
_FULL_POWER_SLOWDOWN = 0.318
_REGISTER_A_SLOWDOWN = 1.11
_F64_RATE = 265_000
_F64_EDGE_COST = 1.02
_F64_STEP = 0.0546
_F64_EPILOGUE = 0.652

_EPILOGUE = 0.249
_TMA_STORE_RATE = 47_100
_STAGED_STORE_RATE = 21_400
_PAIR_STORE_RATE = 24_100
_ELEMENT_STORE_RATE = 3_160
_TRANSPOSED_ELEMENT_RATE = 7_720
_TRANSPOSED_TMA_SLOWDOWN = 1.78
# The share of an epilogue that delays the next tile, when every panel has somewhere to wait.
_EXPOSED_SHARE = 0.825
_CLUSTER_EPILOGUE = 1.24
_CLUSTER_RATE = 29_300

# Of one SM, without tensor cores. The costs are in multiply-adds, for each element moved.
_FMA_RATE = 251_000
_FRAGMENT_COST = 0.468
_WIDE_COPY_COST = 4.27
_NARROW_COPY_COST = 14.0
_FEW_WARPS_SLOWDOWN = 0.11
_FMA_STEP = 0.0153
_FMA_LATENCY = 0.389
_FMA_EPILOGUE = 0.15
_SLICE_EPILOGUE = 0.247
# For each of a thread's sums.
_WIDE_STORE = 0.00838
_NARROW_STORE = 0.0299
_WIDE_STORE_RATE = 29_800
_NARROW_STORE_RATE = 17_300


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
    for operand, needs in zip((product.a, product.b), plan.needs(), strict=True):
        if needs.copies(operand):
            total += _COPY_LAUNCH + 2 * operand.extent * operand.k * product.dtype.size / _COPY_RATE
    if plan.writes_partials:
        partials = plan.splits * product.m * product.n * plan.output_dtype.size
        total += _ADD_LAUNCH + partials / _ADD_RATE
    return total


def _together(overlap: float, *times: float) -> float:
    """The longest of them, and somewhat more when others come close."""
    return float(sum(time**overlap for time in times) ** (1 / overlap))


def _tma_times(plan: Plan) -> _Times:
    assert isinstance(plan, TmaPlan)
    blocks, (down, across) = plan.tiles * plan.splits, plan.multicast
    waves = cdiv(blocks, plan.usable_sms)
    busy_sms, resident = blocks / waves, min(waves, plan.resident)
    a_bytes = plan.rows * LINE_BYTES
    b_bytes = float(plan.stage_bytes - a_bytes)
    if not plan.b_k_major and plan.cols % plan.depth:
        b_bytes *= _STRADDLING_LOADS
    step = _together(
        _STEP_OVERLAP,
        _arithmetic(plan, busy_sms),
        busy_sms * (a_bytes / across + b_bytes / down) / _L2_RATE,
        (a_bytes + b_bytes) / _LOAD_RATE,
        _first_read_bytes(plan) / _DRAM_SHARE_RATE,
        _LOAD_LATENCY / (plan.stages - 1) / resident,
    )
    epilogue = between_tiles = _epilogue(plan)
    if isinstance(plan, WgmmaPlan) and plan.buffers + plan.held >= plan.panels:
        between_tiles *= _EXPOSED_SHARE
    start = _PAIR_START * (down * across > 1) + _QUAD_START * (down * across > 2)
    multiplying = waves * plan.steps * step + (waves - 1) * between_tiles / resident
    return _Times(multiplying, epilogue + start)


def _arithmetic(plan: TmaPlan, busy_sms: float) -> float:
    """Of one step."""
    rows, cols = plan.rows, plan.cols
    if not isinstance(plan, WgmmaPlan | ClusterPlan):
        return (rows * cols + _F64_EDGE_COST * (rows + cols)) * plan.depth / _F64_RATE + _F64_STEP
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
        return _CLUSTER_EPILOGUE + plan.inbox_bytes / _CLUSTER_RATE
    size, elements = plan.output_dtype.size, plan.rows * plan.cols
    if not isinstance(plan, WgmmaPlan):
        return _F64_EPILOGUE + elements * size / _PAIR_STORE_RATE
    if plan.store == "TMA":
        slowdown = _STRADDLING_STORES if plan.cols * size % LINE_BYTES else 1
        slowdown = _TRANSPOSED_TMA_SLOWDOWN if plan.product.transposed else slowdown
        return _EPILOGUE + slowdown * elements * size / _TMA_STORE_RATE
    if plan.product.transposed:
        return _EPILOGUE + elements / _TRANSPOSED_ELEMENT_RATE
    rates = {"STAGED": _STAGED_STORE_RATE, "PAIRS": _PAIR_STORE_RATE}
    return _EPILOGUE + elements * size / rates.get(plan.store, _ELEMENT_STORE_RATE)


def _fma_times(plan: FmaPlan) -> _Times:
    product, tile, elements = plan.product, plan.tile, plan.rows * plan.cols
    work = elements * (1 + _FRAGMENT_COST * (1 / tile.thread_rows + 1 / tile.thread_cols))
    for operand, extent in ((product.a, plan.rows), (product.b, plan.cols)):
        narrow = (operand.k_major and not plan.transposes_first) or operand.extent % 4
        work += extent * (_NARROW_COPY_COST if narrow else _WIDE_COPY_COST)

    def wave(blocks: int) -> float:
        warps_per_scheduler = blocks * tile.threads / 128
        slowdown = 1 + _FEW_WARPS_SLOWDOWN / warps_per_scheduler**2
        step = blocks * work * plan.depth / _FMA_RATE * slowdown + _FMA_STEP
        return plan.steps * _together(_STEP_OVERLAP, step, _FMA_LATENCY)

    storing = 4 * elements / (_NARROW_STORE_RATE if product.n % 4 else _WIDE_STORE_RATE)
    storing += (
        tile.thread_rows * tile.thread_cols * (_NARROW_STORE if product.n % 4 else _WIDE_STORE)
    )
    epilogue = _FMA_EPILOGUE + _SLICE_EPILOGUE * (tile.slices - 1) + storing
    per_sm = cdiv(plan.tiles * plan.splits, plan.hardware.sm_count)
    full_waves, rest = divmod(per_sm, tile.resident)
    multiplying = full_waves * wave(tile.resident) + (wave(rest) if rest else 0)
    return _Times(multiplying + (per_sm - 1) * epilogue / tile.resident, epilogue)
