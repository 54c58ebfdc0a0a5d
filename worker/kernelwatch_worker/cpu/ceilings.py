"""The limits of the one core on which the CPU testbed measures."""

from functools import partial

import numpy as np

from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch_worker.measuring.backend import Backend, Call

_MOST_BYTES = 256 * 2**20
# A sample is shorter than a turn of the scheduler, so that the best is an undisturbed one.
_SLICE_BYTES = 8 * 2**20
_GEMM_SIZE = 384
_GEMM_SAMPLES = 12


def measure_cpu_ceilings(backend: Backend) -> Ceilings:
    def best_giga_rate(count: float, calls: list[Call]) -> float:
        samples = (backend.timer.sample(call, cold=False, gated=False) for call in calls)
        return count / min(sample.seconds for sample in samples) / 1e9

    # Each slice is met once a pass, when all the others have pushed it out of the cache.
    pairs = max(min(_MOST_BYTES, backend.memory.free_bytes()) // (2 * _SLICE_BYTES), 1)
    slices = np.ones((pairs, 2, _SLICE_BYTES // 8))
    reads: list[Call] = [partial(np.dot, *pair) for pair in slices]
    copies: list[Call] = [partial(np.copyto, *pair) for pair in slices]
    peaks = {}
    for precision, storage in (("f64", "f8"), ("f32", "f4")):
        a, b, c = np.ones((3, _GEMM_SIZE, _GEMM_SIZE), storage)
        products: list[Call] = [partial(np.matmul, a, b, out=c)] * _GEMM_SAMPLES
        peaks[precision] = best_giga_rate(2 * _GEMM_SIZE**3, products)
    return Ceilings(
        read_gb_per_s=best_giga_rate(2 * _SLICE_BYTES, reads),
        copy_gb_per_s=best_giga_rate(2 * _SLICE_BYTES, copies),
        peak_gflops=peaks,
    )
