"""The CPU back end: NumPy and Python kernels, timed by the host's clock."""

import contextlib
from collections.abc import Mapping
from time import perf_counter_ns
from typing import Any

import numpy as np

from kernelwatch.wire.devices import Device
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import ParamValue
from kernelwatch_kernels.hardware import TYPICAL, Hardware
from kernelwatch_kernels.invocations import Contender, PythonInvocation
from kernelwatch_kernels.library import Call, LibraryKernel
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.cpu.memory import HostMemory
from kernelwatch_worker.measuring.backend import Compiled, Inspected, Repeatable, Runner, Sample
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.python_calls import python_runner
from kernelwatch_worker.measuring.user_code import load_function


class HostClock:
    """Flushes nothing: a CPU's last-level cache is shared, so its state cannot be controlled."""

    method = "host-clock/warm"

    def sample(self, call: Call, *, cold: bool, gated: bool) -> Sample:
        began = perf_counter_ns()
        call()
        seconds = max(perf_counter_ns() - began, 1) / 1e9
        return Sample(seconds, seconds, gate_held=True)

    def floor_s(self) -> None:
        return None

    def stray_s(self, call: Call) -> float:
        return 0.0

    def closed_gate(self) -> contextlib.AbstractContextManager[None]:
        return contextlib.nullcontext()


class CpuBackend:
    def __init__(self, device: Device) -> None:
        self.hardware = Hardware("cpu", device.memory_bytes or TYPICAL["cpu"].memory_bytes)
        self.memory = HostMemory()
        self.timer = HostClock()

    def environment(self) -> dict[str, ParamValue]:
        built_with: Any = np.show_config("dicts")
        blas = built_with.get("Build Dependencies", {}).get("blas", {})
        return {"blas": f"{blas.get('name', 'unknown')} {blas.get('version', '')}".strip()}

    def compile(self, contender: Contender) -> Compiled:
        if isinstance(contender.invocation, PythonInvocation):
            load_function(contender.invocation.function)
        return Compiled()

    def load(self, contender: Contender, buffers: Mapping[str, Buffer]) -> Runner:
        invocation, problem = contender.invocation, contender.problem
        arrays = {name: buffer.array for name, buffer in buffers.items()}
        if isinstance(invocation, LibraryKernel):
            return Runner(
                invocation.prepare([arrays[name] for name in invocation.buffers], problem.scalars)
            )
        assert isinstance(invocation, PythonInvocation)
        if invocation.arrays == "torch":
            from kernelwatch_worker.pytorch.tensors import store_tensor, tensors_of

            return python_runner(contender, tensors_of(buffers), store_tensor)
        return python_runner(contender, arrays, _store)

    def inspect(self, contender: Contender, loaded: Repeatable) -> Inspected:
        return Inspected()

    def synchronize(self) -> None:
        """Nothing to wait for: CPU calls are synchronous."""

    def fatal_fault(self) -> None:
        return None

    def min_seconds(self, counts: Counts) -> float:
        return 0.0


def _store(target: Array, returned: Any) -> None:
    target[...] = returned
