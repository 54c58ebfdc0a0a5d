"""A GPU's peak bandwidth and FLOP/s, measured with the same timer as every kernel."""

import statistics
import time
from functools import partial

from cupy_backends.cuda.libs import cublas

from kernelwatch.dtypes import DTYPES, PRECISIONS, DType
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch_kernels.cublas import Cublas, Matrix
from kernelwatch_kernels.cublaslt import WORKSPACE_BYTES, UnsupportedError
from kernelwatch_kernels.library import Call
from kernelwatch_kernels.operation import BufferSpec
from kernelwatch_worker.cuda.backend import CudaBackend
from kernelwatch_worker.cuda.modules import Kernels, compile_own
from kernelwatch_worker.cuda.narrow_gemm import narrow_gemm
from kernelwatch_worker.measuring.buffer import Buffer

# As in ceilings.cu.
_IN_FLIGHT, _FMAS_PER_ROUND, _PIECE_BYTES = 4, 8 * 64, 16
_FLOPS_PER_FMA = {"f64": 2, "f32": 2, "f16": 4}
# An m8n8k32 instruction, shared by the 32 threads of a warp.
_FLOPS_PER_I4_MMA = 2 * 8 * 8 * 32 // 32
_ENTRIES = ("read_all", "copy_all", "mma_i4x2", *(f"fma_{name}" for name in _FLOPS_PER_FMA))
# With less speedup than this, cuBLAS did not use tensor cores: the card has none for that type.
_TENSOR_GAIN = 1.1
_GEMM_SIZES = (1024, 2048, 4096, 8192)
# Far larger than any cache, so that neither the cache nor launch overhead affects the rate.
_MAX_BYTES, _FREE_MEMORY_DIVISOR, _GRANULE_BYTES = 2**31, 8, 2**20
_LONG_ENOUGH_S = 1e-3
_WARM_UP_S = 0.2
_SAMPLES = 5


def measure_gpu_ceilings(backend: CudaBackend) -> Ceilings:
    benchmarks = _Microbenchmarks(backend)
    read, copy = benchmarks.bandwidths()
    plain = {n: benchmarks.loop_gflops(f"fma_{n}", flops) for n, flops in _FLOPS_PER_FMA.items()}
    tensor = {
        name: benchmarks.tensor_gflops(dtype)
        for name, dtype in PRECISIONS.items()
        if dtype.tensor_core_sm and backend.limits.sm >= dtype.tensor_core_sm
    }
    return Ceilings(
        read_gb_per_s=read,
        copy_gb_per_s=copy,
        peak_gflops=plain,
        tensor_peak_gflops={
            precision: gflops
            for precision, gflops in tensor.items()
            if gflops > _TENSOR_GAIN * plain["f64" if precision == "f64" else "f32"]
        },
        launch_floor_s=backend.timer.floor_s(),
    )


class _Microbenchmarks:
    def __init__(self, backend: CudaBackend) -> None:
        self._backend, self._sm_count = backend, backend.limits.sm_count
        self._kernels = Kernels(compile_own("ceilings.cu", _ENTRIES, backend.limits.sm))
        self._sink = backend.memory.allocate(8).data
        room = min(_MAX_BYTES, backend.memory.free_bytes() // _FREE_MEMORY_DIVISOR)
        self._bytes = max(room // _GRANULE_BYTES, 1) * _GRANULE_BYTES
        self._handle = cublas.create()

    def bandwidths(self) -> tuple[float, float]:
        """Which launch shape is best differs between cards, so several are tried."""
        source, target = (self._random(DTYPES["f32"], self._bytes // 4).data.data for _ in range(2))
        pieces = self._bytes // _PIECE_BYTES
        reads: list[Call] = []
        copies: list[Call] = [partial(target.copy_from_device_async, source, self._bytes)]
        for threads in (128, 256, 1024):
            resident = self._sm_count * self._backend.limits.threads_per_sm // threads
            for blocks in (resident, pieces // (threads * _IN_FLIGHT)):
                given = (blocks, threads, source, pieces)
                reads.append(self._kernels.launcher("read_all", *given, self._sink))
                copies.append(self._kernels.launcher("copy_all", *given, target))
        until = time.perf_counter() + _WARM_UP_S
        while time.perf_counter() < until:
            self._backend.timer.sample(reads[0], cold=False, gated=False)
        read_s, copy_s = (min(map(self._seconds, calls)) for calls in (reads, copies))
        return self._bytes / read_s / 1e9, 2 * self._bytes / copy_s / 1e9

    def loop_gflops(self, entry: str, flops_per_step: int) -> float:
        blocks, threads, rounds = 8 * self._sm_count, 256, 1
        while True:
            call = self._kernels.launcher(entry, blocks, threads, self._sink, rounds)
            if (seconds := self._seconds(call)) >= _LONG_ENOUGH_S or rounds >= 2**16:
                fmas = blocks * threads * rounds * _FMAS_PER_ROUND
                return fmas * flops_per_step / seconds / 1e9
            rounds *= 4

    def tensor_gflops(self, dtype: DType) -> float:
        """Uses cuBLAS where it can, because tensor-core instructions differ in each generation."""
        if dtype.cublas_type is None:
            return self.loop_gflops(f"mma_{dtype.name}", _FLOPS_PER_I4_MMA)
        best = 0.0
        for size in _GEMM_SIZES:
            if size * size * dtype.size > self._bytes:
                break
            try:
                seconds = self._gemm_seconds(dtype, size)
            except UnsupportedError:
                break
            best = max(best, 2 * size**3 / seconds / 1e9)
            if seconds >= _LONG_ENOUGH_S:
                break
        return best

    def _gemm_seconds(self, dtype: DType, size: int) -> float:
        result = dtype.accumulator if dtype.size == 1 else dtype
        buffers = [self._random(each, size * size) for each in (dtype, dtype, result)]
        a, b, c = (Matrix(each.data.data.ptr, size, size, True) for each in buffers)
        library = Cublas(cublas, self._handle, dtype, dtype.name == "tf32")
        if dtype.size == 1:
            workspace = self._backend.memory.allocate(WORKSPACE_BYTES)
            return self._seconds(narrow_gemm(library.version, dtype, (a, b, c), workspace.data.ptr))
        # Tensor cores are usually fastest with the first operand transposed, so try both.
        return min(self._seconds(library.gemm(x, b, c, 1, 0)) for x in (a, a.transposed))

    def _random(self, dtype: DType, elements: int) -> Buffer:
        """Random, because zeros draw less power and run faster than any real input."""
        memory = self._backend.memory
        buffer = Buffer(BufferSpec("probe", dtype, (elements,), "in"), 0, memory.allocate)
        memory.randomize(buffer, 1, dtype.floating, 0, 1 if dtype.floating else 128)
        return buffer

    def _seconds(self, call: Call) -> float:
        sample = partial(self._backend.timer.sample, call, cold=True)
        sample(gated=False)
        return statistics.median(sample(gated=True).seconds for _ in range(_SAMPLES))
