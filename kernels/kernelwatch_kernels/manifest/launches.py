"""One launch of a CUDA kernel, held to CUDA's limits."""

import math
from collections.abc import Mapping, Sequence

from kernelwatch_kernels.invocations import LaunchStep
from kernelwatch_kernels.manifest.arguments import bind_argument
from kernelwatch_kernels.manifest.expressions import Expression
from kernelwatch_kernels.manifest.schema import KernelTable
from kernelwatch_kernels.manifest.scope import Scope
from kernelwatch_kernels.operation import BufferSpec

# The same on every compute capability since 3.0.
_MAX_THREADS = 1024
_MAX_BLOCK = (1024, 1024, 64)
_MAX_GRID = (2**31 - 1, 65535, 65535)


def bind_step(
    kernel: KernelTable, number: int, buffers: Mapping[str, BufferSpec], scope: Scope
) -> LaunchStep:
    step = kernel.launches[number]
    at = f"steps[{number}]." if kernel.steps else ""
    block = _extent(step.block or [], _MAX_BLOCK, f"{at}block", scope)
    if (threads := math.prod(block)) > _MAX_THREADS:
        raise scope.error(
            f"{at}block", f"has {threads:,} threads, and CUDA allows {_MAX_THREADS:,}"
        )
    shared_bytes = scope.value(f"{at}shared_bytes", step.shared_bytes)
    if shared_bytes < 0:
        raise scope.error(f"{at}shared_bytes", f"is {shared_bytes}")
    if step.dependent_launch and (number == 0 or step.cooperative):
        reason = "is for a step that follows another, and is not cooperative"
        raise scope.error(f"{at}dependent_launch", reason)
    return LaunchStep(
        source=kernel.file_of(step),
        entry=scope.cpp_name(f"{at}entry", step.entry or "", overload=True),
        arguments=[
            bind_argument(text, f"{at}args[{index}]", kernel, buffers, scope)
            for index, text in enumerate(step.args)
        ],
        grid=_extent(step.grid or [], _MAX_GRID, f"{at}grid", scope),
        block=block,
        shared_bytes=shared_bytes,
        cooperative=step.cooperative,
        dependent_launch=step.dependent_launch,
    )


def _extent(
    expressions: Sequence[Expression], limits: Sequence[int], key: str, scope: Scope
) -> tuple[int, int, int]:
    sizes = [1, 1, 1]
    for axis, expression in enumerate(expressions):
        sizes[axis] = size = scope.value(f"{key}[{axis}]", expression)
        if not 1 <= size <= limits[axis]:
            reason = f"is {size:,}, and CUDA allows 1 to {limits[axis]:,}"
            raise scope.error(f"{key}[{axis}]", reason)
    return sizes[0], sizes[1], sizes[2]
