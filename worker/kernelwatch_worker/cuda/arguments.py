"""Packs kernel arguments into the bytes that a launch passes."""

import ctypes
from collections.abc import Mapping

import numpy as np

from kernelwatch.dtypes import DTYPES
from kernelwatch_kernels.invocations import (
    Argument,
    BufferArgument,
    NumberArgument,
    StructArgument,
    TensorMapArgument,
)
from kernelwatch_kernels.operation import Array
from kernelwatch_worker.compiling.contenders import TENSOR_MAP_BYTES
from kernelwatch_worker.faults import KernelError
from kernelwatch_worker.measuring.buffer import Buffer
from kernelwatch_worker.measuring.encoding import encode

# Values of CUtensorMapSwizzle, CUtensorMapL2promotion and CUtensorMapDataType.
_SWIZZLES = {0: 0, 32: 1, 64: 2, 128: 3}
_PROMOTE_128_BYTES = 2
_TF32 = 11


def pack(argument: Argument, buffers: Mapping[str, Buffer]) -> Array:
    """A NumPy array of one element, which CuPy passes by value."""
    if isinstance(argument, BufferArgument):
        buffer = buffers[argument.name]
        skipped = argument.offset * buffer.spec.dtype.size
        return np.array([buffer.data.data.ptr + skipped], np.uint64)
    if isinstance(argument, StructArgument):
        return _struct(argument, buffers)
    if isinstance(argument, TensorMapArgument):
        return _tensor_map(argument, buffers[argument.buffer])
    if not isinstance(argument, NumberArgument):
        return np.zeros(1, np.uint64)
    if argument.dtype.emulated:
        return encode(np.array([argument.value], np.float64), argument.dtype)
    return np.array([argument.value], argument.dtype.storage)


def _struct(argument: StructArgument, buffers: Mapping[str, Buffer]) -> Array:
    offsets, size = argument.layout
    packed = np.zeros(size, np.uint8)
    for offset, member in zip(offsets, argument.members, strict=True):
        value = pack(member, buffers).view(np.uint8)
        packed[offset : offset + value.size] = value
    return packed.view(f"V{size}")


def _tensor_map(argument: TensorMapArgument, buffer: Buffer) -> Array:
    spec = buffer.spec
    innermost_first = slice(None, None, 1 if spec.layout == "col" else -1)
    shape = np.array(spec.shape[innermost_first], np.uint64)
    strides = np.cumprod(shape) * np.uint64(spec.dtype.size)
    box, steps = np.array(argument.box[innermost_first], np.uint32), np.ones(len(shape), np.uint32)
    room = np.zeros(2 * TENSOR_MAP_BYTES, np.uint8)
    encoded = room[-room.ctypes.data % TENSOR_MAP_BYTES :][:TENSOR_MAP_BYTES]
    element_type = spec.dtype.tensor_map_type or DTYPES[f"u{8 * spec.dtype.size}"].tensor_map_type
    status = ctypes.CDLL("libcuda.so.1").cuTensorMapEncodeTiled(
        ctypes.c_void_p(encoded.ctypes.data),
        _TF32 if argument.round_to_tf32 else element_type,
        len(shape),
        ctypes.c_void_p(buffer.data.data.ptr),
        *(ctypes.c_void_p(array.ctypes.data) for array in (shape, strides, box, steps)),
        *(0, _SWIZZLES[argument.swizzle], _PROMOTE_128_BYTES, 0),
    )
    if status:
        raise KernelError(
            "arguments",
            f"the driver refused tensor map `{argument.text}` (error {status}): rows of the "
            "buffer and of the box must be multiples of 16 bytes, and the box's fit the swizzle",
        )
    return encoded.view(f"V{TENSOR_MAP_BYTES}")
