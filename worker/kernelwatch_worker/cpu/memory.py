"""Buffers in the host's memory."""

import zlib

import numpy as np

from kernelwatch_kernels.operation import Array
from kernelwatch_worker.devices import host
from kernelwatch_worker.measuring.backend import Difference, Region
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.encoding import decode, encode

_ALIGNMENT = 256
# Leaves room for NumPy's temporaries below, which are as large as the case itself.
_USABLE_SHARE = 0.25


class HostMemory:
    def free_bytes(self) -> int:
        return int(host.available_bytes() * _USABLE_SHARE)

    def allocate(self, size: int) -> Array:
        raw = np.empty(size + _ALIGNMENT, np.uint8)
        return raw[-raw.ctypes.data % _ALIGNMENT :][:size]

    def release(self) -> None:
        """NumPy has no pool to free."""

    def to_host(self, array: Array) -> Array:
        return array

    from_host = to_host

    def empty_float64(self, elements: int) -> Array:
        return np.empty(elements)

    def poison(self, buffer: Buffer) -> None:
        buffer.whole.view("<u4")[:] = buffer.pattern

    def randomize(self, buffer: Buffer, seed: int, normal: bool, low: float, span: float) -> None:
        generator, spec = np.random.default_rng(seed), buffer.spec
        draw = generator.standard_normal if normal else generator.random
        buffer.flat[:] = encode(low + span * draw(spec.elements), spec.dtype)

    def copy(self, target: Buffer, source: Buffer) -> None:
        target.data[:] = source.data

    def zero(self, buffer: Buffer) -> None:
        buffer.data[:] = 0

    def widen(self, buffer: Buffer, region: Region) -> Array:
        size = buffer.spec.dtype.size
        shape, strides = (region.rows, region.width), (region.pitch * size, size)
        values = np.lib.stride_tricks.as_strided(buffer.flat[region.start :], shape, strides)
        return decode(values, buffer.spec.dtype).ravel()

    def checksum(self, buffer: Buffer) -> Array:
        return np.array(zlib.crc32(buffer.data))

    def sum_of_squares(self, values: Array) -> float:
        finite = values[np.isfinite(values)]
        return float(finite @ finite)

    def difference(
        self, got: Buffer, wanted: Array | None, start: Buffer | None, typical: float, bound: float
    ) -> Difference:
        spec = got.spec
        bits = f"<u{spec.dtype.size}"
        poison = np.full(spec.bytes // 4 + 1, got.pattern, "<u4").view(np.uint8)[: spec.bytes]
        untouched = got.data.view(bits) == (start.data if start else poison).view(bits)
        if wanted is None:
            # Do not count bytes, which can match the pattern by chance, or buffers updated in
            # place, which may rightly keep a value.
            count = int(untouched.sum()) if start is None and spec.dtype.size > 1 else 0
            return Difference(0, 0, int(untouched.argmax()), count, count)
        values = self.widen(got, Region(0, 1, spec.elements, 0))
        with np.errstate(all="ignore"):
            off = np.where(values == wanted, 0, np.abs(values - wanted))
            relative = np.nan_to_num(off / (np.abs(wanted) + typical), nan=np.inf, posinf=np.inf)
            squares = float(off @ off)
        wrong, worst = relative > bound, int(relative.argmax())
        counts = int(wrong.sum()), int((wrong & untouched).sum())
        return Difference(squares, float(relative[worst]), worst, *counts)
