"""The sizes that errors are measured against, so that large values do not hide wrong small ones."""

import math
from typing import NamedTuple

import numpy as np

from kernelwatch.dtypes import DTYPES
from kernelwatch_kernels.operation import Array, BufferSpec
from kernelwatch_worker.measuring.backend import Groups, Memory, Region, Scale
from kernelwatch_worker.measuring.buffer import Buffer

_MAX_SAMPLED = 2**15
# A mask is a large value, such as -1e4, with nothing between it and the real ones.
_MIN_MASK, _MIN_GAP = 512, 32
# Fewer values than this may lie below a gap by chance, and smaller ones may be rounding noise.
_MIN_UNMASKED, _MIN_UNMASKED_VALUE = 8, 1e-6
_MAX_GROUPS, _RUN, _MAX_ROW = 2**16, 16, 256
# Fewer values than this may all be small by chance, as beside a threshold.
_MIN_GROUP = 6
_MIN_GROUP_ERROR = 0.1
_NOISE_SPREAD, _NEIGHBOURS, _NEAR = 8, 8, 1e3


class WrongPart(NamedTuple):
    first_index: int
    is_column: bool
    elements: int
    error: float


def sample_of(memory: Memory, values: Array) -> Array:
    """Evenly spread float64 values, on the host."""
    spec = BufferSpec("expected", DTYPES["f64"], (values.size,), "in")
    stride = odd_stride(values.size, _MAX_SAMPLED)
    region = Region(0, -(-values.size // stride), 1, stride)
    return memory.to_host(memory.widen(Buffer.unguarded(spec, values.view(np.uint8)), region))


def odd_stride(elements: int, wanted: int) -> int:
    """It shares no small factor with a row's length, so it visits every column."""
    stride = -(-elements // wanted)
    while math.gcd(stride, 2 * 3 * 5 * 7) > 1:
        stride += 1
    return stride


def scale_of(root_mean_square: float, sample: Array) -> Scale:
    """The sample may miss a few masking values. They then show in the whole root mean square."""
    sizes = np.sort(np.abs(sample[np.isfinite(sample) & (sample != 0)]))
    if sizes.size and root_mean_square > sizes[-1]:
        sizes = np.append(sizes, root_mean_square)
    below, above = sizes[_MIN_UNMASKED - 1 : -1], sizes[_MIN_UNMASKED:]
    is_gap = (above >= _MIN_MASK) & (above / _MIN_GAP >= below) & (below >= _MIN_UNMASKED_VALUE)
    if not is_gap.any():
        return Scale(root_mean_square)
    unmasked = sizes[: _MIN_UNMASKED + int(is_gap.argmax())]
    return Scale(float(np.sqrt(np.mean(unmasked**2))), float(unmasked[-1]) * math.sqrt(_MIN_GAP))


def wrong_part(
    memory: Memory, got: Buffer, wanted: Array, scale: Scale, bound: float, noise: float
) -> WrongPart | None:
    """Holds each run of neighbouring elements, and each column, to its own size.

    `noise` is the reference's own rounding error, as a share of the typical value.
    """
    dtype = got.spec.dtype
    flushed = 2.0 ** (1 - dtype.exponent_bias)
    for groups in _groupings(got.spec):
        *squares, sizes = memory.group_sums(got, wanted, scale.masks_from, groups)
        off, own, written = (np.sqrt(each / np.maximum(sizes, 1)) for each in squares)
        judged = sizes >= _MIN_GROUP
        wrong = judged & (off > max(bound, _MIN_GROUP_ERROR) * own + flushed)
        right = np.flatnonzero(judged & ~wrong & (own > 0))
        if not wrong.any():
            continue
        smallest = right[np.argsort(own[right])[:_NEIGHBOURS]]
        # Where the reference is zero but for its own rounding, there is no size to be held to.
        is_zero = own <= noise * scale.typical
        if smallest.size:
            is_zero &= own * _NEAR < own[smallest[0]]
            # An FFT, or a sum that cancels, has the same absolute error everywhere.
            usual = np.median(off[smallest])
            is_usual = (off <= usual * _NOISE_SPREAD) & (off >= usual / _NOISE_SPREAD)
            wrong &= ~(is_usual & (written > 0))
        if (wrong := wrong & ~is_zero).any():
            first = int(wrong.argmax())
            outer, inner = divmod(first, groups.inner)
            index = outer * groups.length * groups.inner + inner
            error = float(off[first] / own[first])
            return WrongPart(index, groups.inner > 1, int(sizes[wrong].sum()), error)
    return None


def _groupings(spec: BufferSpec) -> list[Groups]:
    sizes = [size for size in spec.shape[:: -1 if spec.layout == "col" else 1] if size > 1] or [1]
    width, elements = sizes[-1], spec.elements
    run = width if len(sizes) > 1 and _MIN_GROUP <= width <= _MAX_ROW else _RUN
    run *= -(-elements // (run * _MAX_GROUPS))
    groupings = [Groups(-(-elements // run), run, 1)]
    rows = elements // width
    if rows >= _MIN_GROUP and width <= _MAX_GROUPS:
        length = min(rows, max(4 * _RUN, -(-elements // _MAX_GROUPS)))
        groupings.append(Groups(-(-rows // length), length, width))
    return groupings
