"""Which machine code a kernel runs. A Triton kernel is watched for one more call."""

import contextlib
import sys
from collections.abc import Iterator
from typing import Any

from kernelwatch.traces.names import series_name
from kernelwatch_kernels.invocations import (
    Contender,
    CudaInvocation,
    HostInvocation,
    PythonInvocation,
)
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.cuda.limits import Limits
from kernelwatch_worker.cuda.occupancy import launch_of
from kernelwatch_worker.machine_code.cubin import cubins_in, kernels_in
from kernelwatch_worker.machine_code.triton_configuration import configuration_of
from kernelwatch_worker.measuring.backend import Inspected, Repeatable

_MAX_LAUNCHES = 64
_MAX_TUNING = 64
_WARP = 32

_TritonLaunch = tuple[Any, tuple[int, int, int]]


def inspect(contender: Contender, loaded: Repeatable, limits: Limits) -> Inspected:
    invocation = contender.invocation
    if isinstance(invocation, PythonInvocation):
        if "triton.compiler.compiler" not in sys.modules:
            return Inspected()
        loaded.restore()
        with _triton_launches() as launched:
            if invocation.cuda_graph:
                # A replay runs no Python, so capture it again.
                loaded.runner.stage()
            else:
                loaded.call()
        return _of_triton(launched, limits)
    binaries = compile_contender(contender, limits.sm)
    if isinstance(invocation, HostInvocation):
        cubins = [cubin for binary in binaries.values() for cubin in cubins_in(binary.image)]
        return Inspected([each for cubin in cubins for each in kernels_in(cubin).items()])
    functions = []
    for step in invocation.steps if isinstance(invocation, CudaInvocation) else ():
        binary = binaries[step.source]
        if function := kernels_in(binary.image).get(binary.entries[step.entry].symbol):
            functions.append((step.entry, function))
    return Inspected(functions)


@contextlib.contextmanager
def _triton_launches() -> Iterator[list[_TritonLaunch]]:
    """Triton's own hooks are not told the grid. This method is, on every launch since 3.0."""
    compiled_kernel = sys.modules["triton.compiler.compiler"].CompiledKernel
    original, launched = compiled_kernel.launch_metadata, list[_TritonLaunch]()

    def watching(kernel: Any, grid: Any, *arguments: Any) -> Any:
        x, y, z = (*map(int, grid), 1, 1)[:3]
        launched.append((kernel, (x, y, z)))
        return original(kernel, grid, *arguments)

    compiled_kernel.launch_metadata = watching
    try:
        yield launched
    finally:
        compiled_kernel.launch_metadata = original


def _of_triton(launched: list[_TritonLaunch], limits: Limits) -> Inspected:
    if not launched:
        return Inspected()
    found = Inspected(compiler=f"Triton {sys.modules['triton'].__version__}")
    for kernel, grid in launched[:_MAX_LAUNCHES]:
        block = (kernel.metadata.num_warps * _WARP, 1, 1)
        launch = (kernel.name, grid, block, kernel.metadata.shared)
        found.launches.append(launch_of(kernel.function, *launch, limits))
    kernels = {id(kernel): kernel for kernel, _ in launched}.values()
    for kernel in kernels:
        name = series_name(kernel.name)
        found.functions += [(name, function) for function in kernels_in(kernel.kernel).values()]
        for key, value in configuration_of(kernel).items():
            if len(found.tuning) < _MAX_TUNING:
                found.tuning[(f"{name}.{key}" if len(kernels) > 1 else key)[-200:]] = value
    return found
