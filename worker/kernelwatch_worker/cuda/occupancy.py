"""A launch's use of registers and shared memory, and the occupancy that follows."""

import math
from typing import Any, Literal

from cupy.cuda import driver

from kernelwatch.wire.evidence import Launch
from kernelwatch_kernels.invocations import LaunchStep
from kernelwatch_worker.cuda.limits import Limits
from kernelwatch_worker.faults import KernelError

# Values of CUfunction_attribute.
_MAX_THREADS, _STATIC_SHARED, _LOCAL, _REGISTERS, _MAX_DYNAMIC_SHARED = 0, 1, 3, 4, 8
_SHARED_WITHOUT_OPT_IN = 48 * 1024
_WARP = 32

Extent = tuple[int, int, int]


def prepare_launch(function: Any, step: LaunchStep, limits: Limits) -> Launch:
    """Opts in to the shared memory that the step needs. Raises if it cannot launch."""
    most_threads, static_shared, registers = (
        driver.funcGetAttribute(attribute, function.ptr)
        for attribute in (_MAX_THREADS, _STATIC_SHARED, _REGISTERS)
    )
    threads, shared = math.prod(step.block), static_shared + step.shared_bytes
    if threads > most_threads:
        raise KernelError(
            "arguments",
            f"`block` has {threads} threads, and `{step.entry}` can have {most_threads}, "
            f"given its {registers} registers for each thread and any __launch_bounds__",
        )
    if shared > limits.shared_limit:
        reason = f"needs {shared:,} bytes of shared memory, and a block can have"
        raise KernelError("arguments", f"`{step.entry}` {reason} {limits.shared_limit:,}")
    if shared > _SHARED_WITHOUT_OPT_IN:
        allowed = driver.funcGetAttribute(_MAX_DYNAMIC_SHARED, function.ptr)
        driver.funcSetAttribute(function.ptr, _MAX_DYNAMIC_SHARED, max(allowed, step.shared_bytes))
    return launch_of(function.ptr, step.entry, step.grid, step.block, step.shared_bytes, limits)


def launch_of(
    function: int, entry: str, grid: Extent, block: Extent, dynamic_shared: int, limits: Limits
) -> Launch:
    static_shared, local, registers = (
        driver.funcGetAttribute(attribute, function)
        for attribute in (_STATIC_SHARED, _LOCAL, _REGISTERS)
    )
    threads, shared = math.prod(block), static_shared + dynamic_shared
    blocks = driver.occupancyMaxActiveBlocksPerMultiprocessor(function, threads, dynamic_shared)
    whole_warps = -(-threads // _WARP) * _WARP
    return Launch(
        entry=entry,
        grid=grid,
        block=block,
        registers=registers,
        shared_bytes=shared,
        local_bytes=local,
        blocks_per_sm=blocks,
        occupancy=blocks * whole_warps / limits.threads_per_sm,
        limiter=_limiter(blocks, whole_warps, shared, limits),
    )


def _limiter(
    blocks: int, threads: int, shared: int, limits: Limits
) -> Literal["registers", "shared_memory", "blocks", "warps"]:
    """The resource that keeps one more block from being resident."""
    if (blocks + 1) * threads > limits.threads_per_sm:
        return "warps"
    if blocks >= limits.blocks_per_sm:
        return "blocks"
    if (blocks + 1) * (shared + limits.shared_reserved) > limits.shared_per_sm:
        return "shared_memory"
    return "registers"
