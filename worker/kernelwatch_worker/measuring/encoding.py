"""Conversion between numbers and a dtype's bits on the host. cuda/memory.cu is the GPU's version.

An emulated float is treated as a float32 with the low mantissa bits cut off. Scaling by a power of
two first moves its exponent bias, and with it its subnormals, onto float32's.
"""

import numpy as np

from kernelwatch.dtypes import DTYPES, DType
from kernelwatch_kernels.operation import Array

_F32 = DTYPES["f32"]


def encode(values: Array, dtype: DType) -> Array:
    """To `dtype.storage`. Integers round down, and emulated floats round ties away from zero."""
    if not dtype.emulated:
        return (values if dtype.floating else np.floor(values)).astype(dtype.storage)
    dropped = _F32.mantissa_bits - dtype.mantissa_bits
    bits = (np.abs(values) * _scale(dtype)).astype(np.float32).view(np.uint32)
    magnitude = np.minimum((bits + (1 << (dropped - 1))) >> dropped, dtype.overflow_bits)
    return np.where(np.signbit(values), magnitude | _sign(dtype), magnitude).astype(dtype.storage)


def decode(stored: Array, dtype: DType) -> Array:
    """From `dtype.storage` to contiguous float64."""
    # Converting the signalling NaNs of the poison pattern would warn.
    with np.errstate(invalid="ignore"):
        if not dtype.emulated:
            return stored.astype(np.float64, order="C")
        magnitude = stored.astype(np.uint32, order="C") & (_sign(dtype) - 1)
        bits = magnitude << (_F32.mantissa_bits - dtype.mantissa_bits)
        values = bits.view(np.float32).astype(np.float64) / _scale(dtype)
    values[magnitude >= dtype.overflow_bits] = np.nan
    if dtype.has_infinity:
        values[magnitude == dtype.overflow_bits] = np.inf
    return np.negative(values, out=values, where=stored >= _sign(dtype))


def _scale(dtype: DType) -> float:
    return 2.0 ** (dtype.exponent_bias - _F32.exponent_bias)


def _sign(dtype: DType) -> int:
    return 1 << (8 * dtype.size - 1)
