"""Buffers in the host's memory."""

import math
import zlib
from types import SimpleNamespace

import numpy as np

from kernelwatch_kernels.operation import Array
from kernelwatch_worker.devices import host
from kernelwatch_worker.measuring.backend import Difference, Groups, Region, Scale
from kernelwatch_worker.measuring.buffer import SPOILED_BYTE, Buffer
from kernelwatch_worker.measuring.encoding import decode, encode

_ALIGNMENT = 256
_GLANCED_ELEMENTS = 512
# Leaves room for NumPy's temporaries below, which are as large as the case itself.
_USABLE_SHARE = 0.25


class HostMemory:
    torch_device = "cpu"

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

    def view(self, address: int, size: int, owner: object) -> Array:
        layout = {"data": (address, False), "shape": (size,), "typestr": "|u1", "version": 3}
        return np.asarray(SimpleNamespace(__array_interface__=layout, owner=owner))

    def address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def empty_float64(self, elements: int) -> Array:
        return np.empty(elements)

    def poison(self, buffer: Buffer) -> None:
        buffer.whole.view("<u4")[:] = buffer.pattern

    def spoil(self, buffer: Buffer, stride: int) -> None:
        size = buffer.spec.dtype.size
        buffer.data.view(f"u{size}")[::stride] = int.from_bytes([SPOILED_BYTE] * size)

    def multiply(self, buffer: Buffer, factor: float) -> None:
        flat, dtype = buffer.flat, buffer.spec.dtype
        with np.errstate(over="ignore"):
            if dtype.emulated:
                flat[:] = encode(decode(flat, dtype) * factor, dtype)
            else:
                flat *= factor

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
        # A few elements are read first: a thread that still writes could outrun the whole sum.
        glance = buffer.flat[:: -max(1, buffer.spec.elements // _GLANCED_ELEMENTS)].tobytes()
        return np.array([zlib.crc32(glance), zlib.crc32(buffer.data)])

    def all_finite(self, buffer: Buffer) -> bool:
        dtype = buffer.spec.dtype
        return bool(
            np.isfinite(decode(buffer.flat, dtype) if dtype.emulated else buffer.flat).all()
        )

    def sum_of_squares(self, values: Array) -> float:
        with np.errstate(over="ignore"):
            if math.isfinite(total := float(values @ values)):
                return total
            finite = values[np.isfinite(values)]
            return float(finite @ finite)

    def difference(
        self, got: Buffer, wanted: Array | None, start: Buffer | None, scale: Scale, bound: float
    ) -> Difference:
        spec = got.spec
        if wanted is None:
            # Do not count bytes, which can match the pattern by chance, or buffers updated in
            # place, which may rightly keep a value.
            untouched = _untouched(got, start)
            count = int(untouched.sum()) if start is None and spec.dtype.size > 1 else 0
            return Difference(0, 0, int(untouched.argmax()), count, count)
        off = decode(got.flat, spec.dtype)
        with np.errstate(all="ignore"):
            equal, relative = off == wanted, np.abs(wanted)
            np.abs(np.subtract(off, wanted, out=off), out=off)
            off[equal] = 0
            is_mask = relative >= scale.masks_from
            np.divide(off, np.add(relative, scale.typical, out=relative), out=relative)
            relative[np.isnan(relative)] = np.inf
            off[is_mask] = relative[is_mask] * scale.typical
            squares = float(off @ off)
        wrong, worst = relative > bound, int(relative.argmax())
        unwritten = int((wrong & _untouched(got, start)).sum()) if wrong.any() else 0
        return Difference(squares, float(relative[worst]), worst, int(wrong.sum()), unwritten)

    def group_sums(self, got: Buffer, wanted: Array, masks_from: float, groups: Groups) -> Array:
        values, counted = decode(got.flat, got.spec.dtype), np.abs(wanted) < masks_from
        if not counted.all():
            values, wanted = np.where(counted, values, 0), np.where(counted, wanted, 0)
        if missing := math.prod(groups) - values.size:
            values, wanted = (np.pad(each, (0, missing)) for each in (values, wanted))
        parts = (each.reshape(groups) for each in (values - wanted, wanted, values))
        squares = [np.einsum("abc,abc->ac", part, part) for part in parts]
        return np.reshape([*squares, np.count_nonzero(wanted.reshape(groups), axis=1)], (4, -1))


def _untouched(got: Buffer, start: Buffer | None) -> Array:
    bits, size = f"<u{got.spec.dtype.size}", got.spec.bytes
    before = start.data if start else np.full(size // 4 + 1, got.pattern, "<u4").view("u1")[:size]
    return got.data.view(bits) == before.view(bits)
