"""Buffers in the GPU's memory."""

import sys
from typing import Any

import cupy
import numpy as np
from cupy.cuda import runtime

from kernelwatch_kernels.operation import Array
from kernelwatch_worker.cuda.limits import Limits
from kernelwatch_worker.cuda.modules import Kernels, compile_own
from kernelwatch_worker.devices import host
from kernelwatch_worker.measuring.backend import Difference, Groups, Region, Scale
from kernelwatch_worker.measuring.buffer import SPOILED_BYTE, Buffer

# As in memory.cu.
_THREADS = 256
_UNSIGNED, _SIGNED, _NATIVE_FLOAT, _EMULATED_FLOAT = range(4)
_ENTRIES = (
    *("poison", "spoil", "multiply", "randomize", "widen"),
    *("checksum", "count_not_finite", "sum_of_squares", "difference", "group_sums"),
)
_BLOCKS_PER_SM = 8
# For the code and the workspaces of cuBLAS.
_RESERVED_BYTES = 128 * 2**20


class DeviceMemory:
    torch_device = "cuda"

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._kernels = Kernels(compile_own("memory.cu", _ENTRIES, limits.sm))

    def free_bytes(self) -> int:
        free = int(runtime.memGetInfo()[0])
        # On a Jetson, CUDA counts the host's page cache as taken.
        if self._limits.integrated:
            free = max(free, host.available_bytes())
        return free - _RESERVED_BYTES

    def allocate(self, size: int) -> Array:
        """Bypasses CuPy's pool, which packs arrays together and holds on to freed memory."""
        try:
            memory = cupy.cuda.Memory(size)
        except runtime.CUDARuntimeError as error:
            raise MemoryError(f"the GPU could not give {size:,} bytes ({error})") from None
        return cupy.ndarray((size,), np.uint8, cupy.cuda.MemoryPointer(memory, 0))

    def release(self) -> None:
        cupy.get_default_memory_pool().free_all_blocks()
        if torch := sys.modules.get("torch"):
            torch.cuda.empty_cache()

    def to_host(self, array: Array) -> Array:
        return array.get()

    def from_host(self, array: Array) -> Array:
        target = cupy.empty(array.shape, array.dtype)
        target.set(array)
        return target

    def view(self, address: int, size: int, owner: object) -> Array:
        memory = cupy.cuda.UnownedMemory(address, size, owner, runtime.getDevice())
        return cupy.ndarray((size,), np.uint8, cupy.cuda.MemoryPointer(memory, 0))

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def empty_float64(self, elements: int) -> Array:
        return cupy.empty(elements, np.float64)

    def poison(self, buffer: Buffer) -> None:
        self._launch("poison", buffer.whole.data, buffer.whole.size // 8, _pattern(buffer))

    def spoil(self, buffer: Buffer, stride: int) -> None:
        count, size = -(-buffer.spec.elements // stride), buffer.spec.dtype.size
        bits = int.from_bytes([SPOILED_BYTE] * 8)
        self._launch("spoil", buffer.data.data, count, size, stride, bits)

    def multiply(self, buffer: Buffer, factor: float) -> None:
        values = (_dtype(buffer), float(factor))
        self._launch("multiply", buffer.data.data, buffer.spec.elements, *values)

    def randomize(self, buffer: Buffer, seed: int, normal: bool, low: float, span: float) -> None:
        values = (_dtype(buffer), seed, int(normal), float(low), float(span))
        self._launch("randomize", buffer.data.data, buffer.spec.elements, *values)

    def copy(self, target: Buffer, source: Buffer) -> None:
        target.data.data.copy_from_device_async(source.data.data, source.spec.bytes)

    def zero(self, buffer: Buffer) -> None:
        buffer.data.data.memset_async(0, buffer.spec.bytes)

    def widen(self, buffer: Buffer, region: Region) -> Array:
        target = self.empty_float64(region.rows * region.width)
        where = (region.start, region.width, region.pitch)
        self._launch("widen", target.data, target.size, buffer.data.data, _dtype(buffer), *where)
        return target

    def checksum(self, buffer: Buffer) -> Array:
        spec = buffer.spec
        sums = cupy.empty(self._blocks(spec.elements), np.uint64)
        self._launch("checksum", sums.data, spec.elements, buffer.data.data, spec.dtype.size)
        return sums

    def all_finite(self, buffer: Buffer) -> bool:
        elements = buffer.spec.elements
        counts = cupy.empty(self._blocks(elements), np.uint64)
        self._launch("count_not_finite", counts.data, elements, buffer.data.data, _dtype(buffer))
        return not counts.get().any()

    def sum_of_squares(self, values: Array) -> float:
        sums = self.empty_float64(self._blocks(values.size))
        self._launch("sum_of_squares", sums.data, values.size, values.data)
        return float(sums.get().sum())

    def difference(
        self, got: Buffer, wanted: Array | None, start: Buffer | None, scale: Scale, bound: float
    ) -> Difference:
        fields = len(Difference._fields)
        found = self.empty_float64(fields * self._blocks(got.spec.elements))
        self._launch(
            "difference",
            *(found.data, got.spec.elements, got.data.data, _dtype(got)),
            *(None if wanted is None else wanted.data, None if start is None else start.data.data),
            *(_pattern(got), *map(float, scale), float(bound)),
        )
        squares, worst, index, wrong, unwritten = found.get().reshape(-1, fields).T
        block = worst.argmax()
        counts = int(wrong.sum()), int(unwritten.sum())
        return Difference(float(squares.sum()), float(worst[block]), int(index[block]), *counts)

    def group_sums(self, got: Buffer, wanted: Array, masks_from: float, groups: Groups) -> Array:
        count = groups.outer * groups.inner
        sums = self.empty_float64(4 * count)
        self._launch(
            "group_sums",
            *(sums.data, count, got.data.data, _dtype(got), wanted.data, got.spec.elements),
            *(groups.length, groups.inner, float(masks_from)),
        )
        return sums.get().reshape(4, count)

    def _blocks(self, count: int) -> int:
        return max(1, min(-(-count // _THREADS), _BLOCKS_PER_SM * self._limits.sm_count))

    def _launch(self, entry: str, target: Any, count: int, *values: Any) -> None:
        self._kernels.launcher(entry, self._blocks(count), _THREADS, target, count, *values)()


def _dtype(buffer: Buffer) -> Array:
    """memory.cu's struct DType, as an array of one element, which CuPy passes by value."""
    dtype = buffer.spec.dtype
    kind = _SIGNED if dtype.integer_range.start else _UNSIGNED
    layout = [0, 0, 0, 0]
    if dtype.emulated:
        kind = _EMULATED_FLOAT
        layout = [dtype.mantissa_bits, dtype.exponent_bias, dtype.overflow_bits, dtype.has_infinity]
    elif dtype.floating:
        kind = _NATIVE_FLOAT
    fields = np.array([kind, dtype.size, *layout], np.int32)
    return fields.view(f"V{fields.nbytes}")


def _pattern(buffer: Buffer) -> int:
    return buffer.pattern << 32 | buffer.pattern
