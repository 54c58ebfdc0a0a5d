"""A kernel's energy and peak memory, for a request that asks for them."""

import contextlib
import sys
import time
import tracemalloc
from collections.abc import Iterator
from typing import Any

from kernelwatch.wire.devices import Device
from kernelwatch_kernels.library import Call
from kernelwatch_worker.devices import nvml
from kernelwatch_worker.devices.meters import Meter

_SETTLING_S = 0.3
_METERED_S = 1.0
_BATCH_S = 0.005


def energy_of_a_call(device: Device, call: Call, wait: Call, call_s: float) -> float | None:
    """The whole GPU's, while it makes these calls back to back. None if it has no meter."""
    if device.backend != "cuda":
        return None
    batch = max(1, round(_BATCH_S / call_s))

    def batches(seconds: float) -> Iterator[int]:
        until, calls = time.monotonic() + max(seconds, 3 * call_s), 0
        while time.monotonic() < until:
            for _ in range(batch):
                call()
            # Read the counter while the GPU still works, or it would idle meanwhile.
            yield (calls := calls + batch)
            wait()

    max(batches(_SETTLING_S))
    if device.integrated:
        with Meter(device) as meter:
            calls = max(batches(_METERED_S))
        return meter.energy_j / calls if meter.energy_j else None
    # The counter moves in steps, so count from one step to another.
    steps: dict[float | None, int] = {}
    for calls in batches(_METERED_S):
        steps.setdefault(nvml.energy_j(device), calls)
    moved = [(joules, calls) for joules, calls in steps.items() if joules is not None][1:]
    if len(moved) < 2:
        return None
    return (moved[-1][0] - moved[0][0]) / (moved[-1][1] - moved[0][1])


def allocated_by_a_call(device: Device, call: Call) -> int:
    """The most that it holds at once from the allocators of PyTorch, CuPy or NumPy."""
    peaks: list[int] = []
    with contextlib.ExitStack() as watching:
        if device.backend == "cpu":
            watching.enter_context(_numpy_peak(peaks))
        else:
            watching.enter_context(_cupy_peak(peaks))
            if "torch" in sys.modules:
                watching.enter_context(_torch_peak(peaks))
        call()
    return sum(peaks)


@contextlib.contextmanager
def _numpy_peak(peaks: list[int]) -> Iterator[None]:
    tracemalloc.start()
    try:
        yield
        # To the page, since Python's own small objects are counted too.
        peaks.append(tracemalloc.get_traced_memory()[1] // 4096 * 4096)
    finally:
        tracemalloc.stop()


@contextlib.contextmanager
def _torch_peak(peaks: list[int]) -> Iterator[None]:
    cuda = sys.modules["torch"].cuda
    cuda.reset_peak_memory_stats()
    before = cuda.memory_allocated()
    yield
    peaks.append(cuda.max_memory_allocated() - before)


@contextlib.contextmanager
def _cupy_peak(peaks: list[int]) -> Iterator[None]:
    from cupy.cuda import MemoryHook

    held = [0]

    class Counting(MemoryHook):  # type: ignore[misc]
        def malloc_postprocess(self, **block: Any) -> None:
            held.append(held[-1] + block["mem_size"])

        def free_postprocess(self, **block: Any) -> None:
            held.append(held[-1] - block["mem_size"])

    with Counting():
        yield
    peaks.append(max(held))
