"""Times a call with CUDA events.

One sample: flush L2, close the gate, record an event, call, record an event, open the gate. The
gate is a kernel that blocks the stream until all that is queued, which hides launch overhead.
"""

import ctypes
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from cupy.cuda import Event, get_elapsed_time, runtime

from kernelwatch_kernels.library import Call
from kernelwatch_worker.cuda.limits import Limits
from kernelwatch_worker.cuda.memory import DeviceMemory
from kernelwatch_worker.cuda.modules import Kernels, compile_own
from kernelwatch_worker.measuring.backend import Sample

# L2 is neither fully associative nor strictly LRU, so reading its size once does not flush it.
_FLUSH_MULTIPLE = 4
_FLUSH_BYTE = 0x35
# A reading varies by up to a microsecond with the position of its commands in the driver's queue,
# and a fixed sequence always lands on the same position. A random number of empty launches averages
# that out.
_MAX_EMPTY_LAUNCHES = 4
_GATE_TIMEOUT_NS = 100_000_000
_FLOOR_SAMPLES = 41
_HOST_ALLOC_MAPPED = 2


class EventTimer:
    """Times the default stream, which launchers, PyTorch and CuPy use unless told otherwise."""

    method = "cuda-events/cold"

    def __init__(self, limits: Limits, memory: DeviceMemory) -> None:
        self._kernels = Kernels(compile_own("timer.cu", ("flush", "gate", "empty"), limits.sm))
        size = _FLUSH_MULTIPLE * max(limits.l2_bytes, 2**20)
        filler = memory.allocate(size).data
        filler.memset(_FLUSH_BYTE, size)
        self._flush = self._kernels.launcher("flush", 8 * limits.sm_count, 256, filler, size // 16)
        self._flags_address = runtime.hostAlloc(128, _HOST_ALLOC_MAPPED)
        # A cache line each, since the host writes one and the GPU the other.
        self._opened = ctypes.c_int64.from_address(self._flags_address)
        self._gave_up = ctypes.c_int64.from_address(self._flags_address + 64)
        self._opened.value = self._gave_up.value = self._ticket = 0
        self._start, self._stop = Event(), Event()
        self._empty = self._kernels.launcher("empty", 1, 1)
        self._random = random.Random(0)
        self._floor_s: float | None = None

    def sample(self, call: Call, *, cold: bool, gated: bool) -> Sample:
        for _ in range(self._random.randint(0, _MAX_EMPTY_LAUNCHES)):
            self._empty()
        if cold:
            self._flush()
        with self.closed_gate() if gated else nullcontext():
            self._start.record()
            began = time.perf_counter()
            call()
            host_s = time.perf_counter() - began
            self._stop.record()
        self._stop.synchronize()
        held = gated and self._gave_up.value != self._ticket
        return Sample(get_elapsed_time(self._start, self._stop) / 1e3, host_s, held)

    def floor_s(self) -> float:
        if self._floor_s is None:
            empty = self._empty
            self.sample(empty, cold=True, gated=False)
            samples = [self.sample(empty, cold=True, gated=True) for _ in range(_FLOOR_SAMPLES)]
            self._floor_s = statistics.median(sample.seconds for sample in samples)
        return self._floor_s

    def stray_s(self, call: Call) -> float:
        runtime.deviceSynchronize()
        call()
        self._stop.record()
        self._stop.synchronize()
        began = time.perf_counter()
        runtime.deviceSynchronize()
        return time.perf_counter() - began

    @contextmanager
    def closed_gate(self) -> Iterator[None]:
        self._ticket += 1
        flags = (self._flags_address, self._flags_address + 64)
        self._kernels.launcher("gate", 1, 1, *flags, self._ticket, _GATE_TIMEOUT_NS)()
        try:
            yield
        finally:
            self._opened.value = self._ticket
