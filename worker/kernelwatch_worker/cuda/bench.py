"""Gives a built-in cuBLAS kernel its matrices, scratch memory and helper kernels."""

from collections.abc import Mapping
from typing import Any

from kernelwatch.dtypes import DType
from kernelwatch_kernels.cublas import Cublas, Matrix
from kernelwatch_kernels.library import Call, LibraryKernel
from kernelwatch_kernels.operation import Array
from kernelwatch_kernels.problem import Problem
from kernelwatch_worker.compiling.binary import Binary
from kernelwatch_worker.cuda.modules import Kernels
from kernelwatch_worker.measuring.backend import Memory, Runner, Timer
from kernelwatch_worker.measuring.buffer import Buffer


class Bench:
    def __init__(
        self,
        problem: Problem,
        buffers: Mapping[str, Buffer],
        cublas: Cublas,
        memory: Memory,
        timer: Timer,
        binary: Binary | None,
    ) -> None:
        self.cublas, self.numbers = cublas, problem.numbers
        self._buffers, self._memory, self._timer = buffers, memory, timer
        self._kernels = Kernels(binary) if binary else None
        self._scratch: list[Array] = []

    def runner(self, kernel: LibraryKernel) -> Runner:
        self._prepared = kernel.prepare(self)
        # The call holds only addresses, so the runner must keep this bench and its memory alive.
        return Runner(self._call)

    def matrix(self, buffer: str) -> Matrix:
        spec, address = self._buffers[buffer].spec, self._buffers[buffer].data.data.ptr
        if len(spec.shape) == 1:
            return Matrix(address, spec.shape[0], 1, column_major=True)
        return Matrix(address, spec.shape[0], spec.shape[1], spec.layout == "col")

    def scratch(self, rows: int, cols: int) -> Matrix:
        address = self.workspace(rows * cols * self.cublas.dtype.size)
        return Matrix(address, rows, cols, column_major=False)

    def dtype(self, buffer: str) -> DType:
        return self._buffers[buffer].spec.dtype

    def workspace(self, size: int) -> int:
        self._scratch.append(self._memory.allocate(size))
        return int(self._scratch[-1].data.ptr)

    def seconds(self, call: Call) -> float:
        # No gate, which a first call would block on. The flush hides the launch almost as well.
        return self._timer.sample(call, cold=True, gated=False).seconds

    def launcher(self, entry: str, blocks: int, threads: int, *args: Any) -> Call:
        assert self._kernels is not None
        return self._kernels.launcher(entry, blocks, threads, *args)

    def _call(self) -> None:
        self._prepared()
