"""A cuBLASLt product of 8-bit or 4-bit matrices, which plain cuBLAS does not have."""

import ctypes
import re
from ctypes import byref, c_int64, c_size_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from kernelwatch.dtypes import DTYPES, DType
from kernelwatch_kernels.library import Call

# Values of cublasComputeType_t and cublasLtMatmulDescAttributes_t.
_COMPUTE = {"f32": 68, "i32": 72}
_TRANSPOSE_A, _FAST_ACCUMULATION, _SCALE_POINTERS, _SCALE_MODES = 3, 25, (17, 18), (31, 32)
_SCALE_FOR_EACH_16 = 1


class UnsupportedError(Exception):
    """This cuBLASLt or this GPU has no such product."""


def narrow_gemm(
    dtype: DType, size: int, a: int, b: int, c: int, workspace: int, workspace_bytes: int
) -> Call:
    """`c = a.T @ b` on square matrices, which is the only order that these types have."""
    handle = _create("cublasLtCreate")
    summed = dtype.accumulator
    product = _create("cublasLtMatmulDescCreate", _COMPUTE[summed.name], summed.cublas_type)
    _set(product, _TRANSPOSE_A, ctypes.c_int32(1))
    if dtype.packed > 1:
        # 4-bit floats need block scales. Their values do not affect the rate, so `a` serves.
        for pointer, mode in zip(_SCALE_POINTERS, _SCALE_MODES, strict=True):
            _set(product, mode, ctypes.c_int32(_SCALE_FOR_EACH_16))
            _set(product, pointer, c_void_p(a))
    elif dtype.floating:
        _set(product, _FAST_ACCUMULATION, ctypes.c_int8(1))
    # At most one operand may be e5m2.
    other = DTYPES["e4m3"] if dtype.floating else dtype
    result = DTYPES["bf16"] if summed.floating else summed
    square = (c_uint64(size), c_uint64(size), c_int64(size))
    a_layout, b_layout, c_layout = (
        _create("cublasLtMatrixLayoutCreate", each.cublas_type, *square)
        for each in (dtype, other, result)
    )
    number = ctypes.c_float if summed.floating else ctypes.c_int32
    arguments = (
        *(handle, product, byref(number(1)), c_void_p(a), a_layout, c_void_p(b), b_layout),
        *(byref(number(0)), c_void_p(c), c_layout, c_void_p(c), c_layout),
        *(None, c_void_p(workspace), c_size_t(workspace_bytes), None),
    )
    library = _library()
    return lambda: _check(library.cublasLtMatmul(*arguments))


def _library() -> Any:
    """The copy that cuBLAS has loaded, so that the versions match."""
    found = re.search(r"/\S*/libcublasLt\.so\S*", Path("/proc/self/maps").read_text())
    if not found:
        raise UnsupportedError
    return ctypes.CDLL(found[0])


def _create(function: str, *arguments: object) -> c_void_p:
    made = c_void_p()
    _check(getattr(_library(), function)(byref(made), *arguments))
    return made


def _set(product: c_void_p, attribute: int, value: Any) -> None:
    given = (byref(value), c_size_t(ctypes.sizeof(value)))
    _check(_library().cublasLtMatmulDescSetAttribute(product, attribute, *given))


def _check(status: int) -> None:
    if status:
        raise UnsupportedError
