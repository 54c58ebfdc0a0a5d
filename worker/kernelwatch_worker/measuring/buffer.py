"""One buffer in device memory, between two guard bands."""

import copy
from collections.abc import Callable

import numpy as np

from kernelwatch_kernels.operation import Array, BufferSpec

_MIN_GUARD_BYTES = 64 * 1024
_MAX_GUARD_BYTES = 1024 * 1024
# The poison: a NaN when read as f32, f16 or bf16. As f64 it is a signalling NaN, whose bits any
# arithmetic changes.
_PATTERN = 0x7FF47F81
_PATTERNS = 0x70
SPOILED_BYTE = 0x4E
"""Repeated, it is a large finite number in every type."""


class Buffer:
    def __init__(self, spec: BufferSpec, number: int, allocate: Callable[[int], Array]) -> None:
        self.spec = spec
        # Each buffer has its own pattern, so that a copy from one guard band to another is caught.
        self.pattern = _PATTERN + number % _PATTERNS
        # A whole multiple of 64 KB, which keeps the allocation's alignment.
        guards = min(spec.bytes // 16, _MAX_GUARD_BYTES) // _MIN_GUARD_BYTES
        self.guard_bytes = max(guards, 1) * _MIN_GUARD_BYTES
        self._end = self.guard_bytes + spec.bytes
        self.whole = allocate(-(-self._end // 8) * 8 + self.guard_bytes)
        self.data = self.whole[self.guard_bytes : self._end]

    @classmethod
    def unguarded(cls, spec: BufferSpec, data: Array) -> "Buffer":
        """Bytes that were allocated elsewhere."""
        buffer = cls.__new__(cls)
        buffer.spec, buffer.pattern, buffer.data = spec, _PATTERN, data
        buffer.whole, buffer.guard_bytes = data[: data.size // 8 * 8], 0
        return buffer

    @property
    def flat(self) -> Array:
        return self.data.view(self.spec.dtype.storage)

    @property
    def array(self) -> Array:
        return self.shaped(self.flat)

    def shaped(self, flat: Array, shape: tuple[int, ...] | None = None) -> Array:
        """A view of `flat`, which is in this buffer's memory order, by logical index."""
        shape = self.spec.shape if shape is None else shape
        is_reversed = self.spec.layout == "col" and len(shape) > 1
        return flat.reshape(shape[::-1]).T if is_reversed else flat.reshape(shape)

    def with_data(self, data: Array) -> "Buffer":
        """A read-only copy of this buffer that holds `data` instead."""
        twin = copy.copy(self)
        twin.data = data
        return twin

    def overrun(self, to_host: Callable[[Array], Array]) -> str | None:
        """Describes the writes to the guard bands, or None if there were none."""
        size = self.spec.dtype.size
        if not self.guard_bytes:
            return None
        for place, start in (("past the end", self._end), ("before the start", 0)):
            found = to_host(self.whole[start : start + self.guard_bytes])
            words = np.full(self.guard_bytes // 4 + 1, self.pattern, "<u4")
            laid = words.view(np.uint8)[start % 4 :][: self.guard_bytes]
            if np.array_equal(found, laid):
                continue
            changed = (found != laid).reshape(-1, size).any(axis=1)
            count = int(changed.sum())
            more = "at least " if changed[-1 if start else 0] else ""
            noun = "element" if count == 1 else "elements"
            return f"wrote {more}{count:,} {noun} {place} of `{self.spec.name}`"
        return None
