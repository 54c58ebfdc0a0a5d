"""Peak bandwidth and FLOP/s of the one core on which the CPU testbed measures."""

from functools import partial

import numpy as np

from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch_kernels.library import Call
from kernelwatch_worker.measuring.backend import Backend

_MAX_BYTES = 256 * 2**20
# Keeps a sample shorter than a scheduler time slice, so that the best one is uninterrupted.
_SLICE_BYTES = 8 * 2**20
_ROW_ELEMENTS = 4096
_GEMM_SIZES = (256, 512)
_GEMM_SAMPLES = 3
# Repeat everything, so that a burst of other work cannot lower a cached ceiling.
_ROUNDS = 3

_Benchmarks = list[tuple[float, Call]]
"""Calls, each with its count of bytes or FLOPs."""


def measure_cpu_ceilings(backend: Backend) -> Ceilings:
    benchmarks = _memory_benchmarks(backend) | {
        "f64": _gemm_benchmarks("f8"),
        "f32": _gemm_benchmarks("f4"),
    }
    best = dict.fromkeys(benchmarks, 0.0)
    for _ in range(_ROUNDS):
        for name, calls in benchmarks.items():
            for count, call in calls:
                seconds = backend.timer.sample(call, cold=False, gated=False).seconds
                best[name] = max(best[name], count / seconds / 1e9)
    return Ceilings(
        read_gb_per_s=best.pop("read"), copy_gb_per_s=best.pop("copy"), peak_gflops=best
    )


def _memory_benchmarks(backend: Backend) -> dict[str, _Benchmarks]:
    # Each pair is used once per pass, by which time the others have evicted it from the cache.
    count = max(min(_MAX_BYTES, backend.memory.free_bytes()) // (2 * _SLICE_BYTES), 1)
    pairs = np.ones((count, 2, _SLICE_BYTES // 4), "f4")
    matrices = pairs.reshape(count, -1, _ROW_ELEMENTS)
    row, column = np.ones(_ROW_ELEMENTS, "f4"), np.ones(matrices.shape[1], "f4")
    # A matrix is read as several streams at once, which some processors serve faster than two.
    reads: list[Call] = [partial(np.dot, *pair) for pair in pairs]
    reads += [partial(np.dot, matrix, row) for matrix in matrices]
    reads += [partial(np.dot, column, matrix) for matrix in matrices]
    return {
        "read": [(2 * _SLICE_BYTES, call) for call in reads],
        "copy": [(2 * _SLICE_BYTES, partial(np.copyto, *pair)) for pair in pairs],
    }


def _gemm_benchmarks(storage: str) -> _Benchmarks:
    benchmarks: _Benchmarks = []
    for size in _GEMM_SIZES:
        a, b, c = np.ones((3, size, size), storage)
        benchmarks += [(2 * size**3, partial(np.matmul, a, b, out=c))] * _GEMM_SAMPLES
    return benchmarks
