"""Kernels on an NVIDIA GPU."""

from collections.abc import Mapping

import cupy
from cupy.cuda import runtime
from cupy_backends.cuda.libs import cublas

from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.cublas import Cublas, split_version
from kernelwatch_kernels.hardware import Hardware
from kernelwatch_kernels.invocations import (
    Contender,
    CudaInvocation,
    HostInvocation,
    PythonInvocation,
)
from kernelwatch_kernels.library import LibraryKernel
from kernelwatch_worker.compiling.contenders import compile_contender
from kernelwatch_worker.compiling.nvrtc import nvrtc_version
from kernelwatch_worker.cuda.bench import Bench
from kernelwatch_worker.cuda.host_code import gpu_python_runner, host_runner
from kernelwatch_worker.cuda.inspecting import inspect
from kernelwatch_worker.cuda.launching import cuda_runner
from kernelwatch_worker.cuda.limits import read_limits
from kernelwatch_worker.cuda.memory import DeviceMemory
from kernelwatch_worker.cuda.timer import EventTimer
from kernelwatch_worker.measuring.backend import Compiled, Inspected, Repeatable, Runner
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.user_code import load_function

# Twice the 16-bit rate of any tensor core, which allows for 8-bit types and boost clocks.
_MAX_FLOPS_PER_SM_CYCLE = 16384
# The memory may run above the clock that the driver states.
_BANDWIDTH_MARGIN = 1.2
_ADVICE = {
    "cudaErrorIllegalAddress": "it read or wrote far outside its buffers",
    "cudaErrorMisalignedAddress": "a wide load or store was not aligned to its size",
    "cudaErrorAssert": "an assert in it failed",
    "cudaErrorLaunchTimeout": "the display's watchdog stopped it",
}


class CudaBackend:
    def __init__(self, *, timed: bool = True) -> None:
        self.limits = limits = read_limits()
        total_bytes = int(runtime.memGetInfo()[1])
        self.hardware = Hardware(
            "cuda",
            total_bytes,
            limits.sm,
            limits.sm_count,
            limits.shared_limit,
            integrated=bool(limits.integrated),
        )
        self.memory = DeviceMemory(limits)
        self.timer = EventTimer(limits, self.memory)
        # Timing an empty kernel proves that the GPU runs our code, and warms up the timer.
        if timed:
            self.timer.floor_s()
        # A handle of our own: changing the math mode of CuPy's would change the references.
        self._handle = cublas.create()

    def environment(self) -> dict[str, ParamValue]:
        cuda, blas = runtime.runtimeGetVersion(), cublas.getVersion(self._handle)
        return {
            "cupy": cupy.__version__,
            "cuda": f"{cuda // 1000}.{cuda % 1000 // 10}",
            "cublas": ".".join(map(str, split_version(blas))),
            "nvrtc": ".".join(map(str, nvrtc_version() or ("none",))),
            "sm_count": self.limits.sm_count,
        }

    def compile(self, contender: Contender) -> Compiled:
        if isinstance(contender.invocation, PythonInvocation):
            load_function(contender.invocation.function)
        binaries = list(compile_contender(contender, self.limits.sm).values())
        if not binaries:
            return Compiled()
        return Compiled(binaries[0].compiler, binaries[0].flags, sum(b.seconds for b in binaries))

    def load(self, contender: Contender, buffers: Mapping[str, Buffer]) -> Runner:
        invocation, problem = contender.invocation, contender.problem
        binaries = compile_contender(contender, self.limits.sm)
        if isinstance(invocation, CudaInvocation):
            return cuda_runner(invocation, binaries, buffers, self.limits)
        if isinstance(invocation, HostInvocation):
            return host_runner(invocation, binaries[invocation.unit.sources.path], buffers)
        if isinstance(invocation, PythonInvocation):
            return gpu_python_runner(contender, invocation, buffers)
        assert isinstance(invocation, LibraryKernel)
        calls = Cublas(cublas, self._handle, problem.dtype, tf32=problem.precision == "tf32")
        binary = next(iter(binaries.values()), None)
        return Bench(problem, buffers, calls, self.memory, self.timer, binary).runner(invocation)

    def inspect(self, contender: Contender, loaded: Repeatable) -> Inspected:
        return inspect(contender, loaded, self.limits)

    def synchronize(self) -> None:
        runtime.deviceSynchronize()

    def fatal_fault(self) -> str | None:
        """Synchronises twice: only a sticky error, which corrupts the context, comes back."""
        fault = ""
        for _ in range(2):
            try:
                self.synchronize()
            except runtime.CUDARuntimeError as error:
                fault = str(error)
            else:
                return None
        advice = _ADVICE.get(fault.partition(":")[0], "it faulted")
        return f"crashed the GPU: {advice} ({fault}). `--diagnose` finds the line"

    def min_seconds(self, counts: Counts) -> float:
        limits = self.limits
        # A Jetson's driver reports both clocks wrongly.
        if limits.integrated or not limits.clock_khz or not limits.memory_clock_khz:
            return 0.0
        flops_per_s = _MAX_FLOPS_PER_SM_CYCLE * limits.sm_count * limits.clock_khz * 1e3
        bytes_per_s = 2 * limits.memory_clock_khz * 1e3 * limits.bus_bits / 8 * _BANDWIDTH_MARGIN
        # What a kernel writes last may still be in the cache when it ends.
        through_memory = max(0, (counts.bytes or 0) - limits.l2_bytes)
        return max((counts.flops or 0) / flops_per_s, through_memory / bytes_per_s)
