"""cuBLASLt, which has the 8-bit types and lets its caller choose among algorithms.

CuPy has no bindings for it, so it is called through ctypes.
"""

import ctypes
from collections.abc import Callable
from ctypes import byref, c_int, c_int8, c_int64, c_size_t, c_uint64, c_void_p
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from kernelwatch.dtypes import DType
from kernelwatch_kernels.cublas import Matrix, compute_type

# What NVIDIA recommends for Hopper, and more than older GPUs use.
WORKSPACE_BYTES = 32 * 2**20

# Values of cublasLtMatmulDescAttributes_t, cublasLtMatmulPreferenceAttributes_t,
# cublasLtReductionScheme_t and cublasStatus_t.
_TRANSPOSE_A, _TRANSPOSE_B, _SCALE_POINTERS, _FAST_ACCUMULATION = 3, 4, (17, 18), 25
_MAX_WORKSPACE, _REDUCTION_SCHEMES = 1, 3
_REDUCE_IN_COMPUTE_TYPE = 2
_NOT_SUPPORTED = 15


class UnsupportedError(Exception):
    """The library has no kernel for this case on this GPU, so the case is skipped."""


class Operand(NamedTuple):
    matrix: Matrix
    dtype: DType
    scale: int | None = None
    """The address of a float on the device, by which an fp8 matrix is multiplied."""

    @property
    def transposed(self) -> "Operand":
        return self._replace(matrix=self.matrix.transposed)


class _Heuristic(ctypes.Structure):
    """cublasLtMatmulHeuristicResult_t, which starts with the algorithm."""

    _fields_ = (("algorithm", c_uint64 * 8), ("rest", c_uint64 * 4))


class Matmul:
    """One product, `c = alpha * a * b + beta * c`. The calls that it returns keep it alive."""

    def __init__(
        self, version: int, a: Operand, b: Operand, c: Operand, *, tf32: bool, fast_sums: bool
    ) -> None:
        """`version` is cuBLAS's major version. `fast_sums` is fp8's fast accumulation."""
        if version < 11:
            raise UnsupportedError("requires CUDA 11")
        if not c.matrix.column_major:
            a, b, c = b.transposed, a.transposed, c.transposed
        self._api, self._handle = _open(version)
        self._operands, self._summed = (a, b, c), a.dtype.accumulator
        self._product = self._create(
            "MatmulDesc", compute_type(a.dtype, tf32), self._summed.cublas_type
        )
        self.set(_TRANSPOSE_A, c_int(a.matrix.flip))
        self.set(_TRANSPOSE_B, c_int(b.matrix.flip))
        if fast_sums:
            self.set(_FAST_ACCUMULATION, c_int8(1))
        for attribute, operand in zip(_SCALE_POINTERS, (a, b), strict=True):
            if operand.scale:
                self.set(attribute, c_void_p(operand.scale))
        self._layouts = list(map(self._layout, self._operands))

    def set(self, attribute: int, value: Any) -> None:
        self._set("MatmulDesc", self._product, attribute, value)

    def calls(
        self, alpha: float, beta: float, workspace: int, count: int
    ) -> list[Callable[[], None]]:
        """One for each of up to `count` algorithms, in the order of cuBLASLt's own preference."""
        a, b, c = (
            (c_void_p(operand.matrix.address), layout)
            for operand, layout in zip(self._operands, self._layouts, strict=True)
        )
        scalars = np.array([[alpha], [beta]], self._summed.storage)
        # Unlike a bare address, these keep their array alive.
        first, second = (scalar.ctypes for scalar in scalars)
        matmul = partial(self._call, "Matmul", self._handle, self._product, first, *a, *b, second)
        room = (c_void_p(workspace), c_size_t(WORKSPACE_BYTES))
        return [partial(matmul, *c, *c, byref(way), *room, None) for way in self._algorithms(count)]

    def _algorithms(self, count: int) -> list[_Heuristic]:
        preference = self._create("MatmulPreference")
        self._set("MatmulPreference", preference, _MAX_WORKSPACE, c_size_t(WORKSPACE_BYTES))
        # Otherwise a 16-bit product may add up its partial sums in 16 bits.
        schemes = c_int(_REDUCE_IN_COMPUTE_TYPE)
        self._set("MatmulPreference", preference, _REDUCTION_SCHEMES, schemes)
        results, found = (_Heuristic * count)(), c_int()
        # It refuses a case with one of several statuses, depending on its version.
        status = self._api.cublasLtMatmulAlgoGetHeuristic(
            *(self._handle, self._product, *self._layouts, self._layouts[-1], preference),
            *(count, results, byref(found)),
        )
        if status or not found.value:
            raise self._unsupported(status)
        return list(results[: found.value])

    def _layout(self, operand: Operand) -> c_void_p:
        stored = operand.matrix.stored
        sizes = (c_uint64(stored.rows), c_uint64(stored.cols), c_int64(stored.rows))
        return self._create("MatrixLayout", operand.dtype.cublas_type, *sizes)

    def _create(self, kind: str, *arguments: object) -> c_void_p:
        made = c_void_p()
        self._call(f"{kind}Create", byref(made), *arguments)
        return made

    def _set(self, kind: str, target: c_void_p, attribute: int, value: Any) -> None:
        size = c_size_t(ctypes.sizeof(value))
        self._call(f"{kind}SetAttribute", target, attribute, byref(value), size)

    def _call(self, routine: str, *arguments: object) -> None:
        status = getattr(self._api, f"cublasLt{routine}")(*arguments)
        if status == _NOT_SUPPORTED:
            raise self._unsupported(status)
        if status:
            raise RuntimeError(f"cublasLt{routine} failed with status {status}")

    def _unsupported(self, status: int) -> UnsupportedError:
        reason = f"cuBLASLt has no algorithm for this case (status {status})"
        if self._operands[0].dtype.size == 1:
            reason += "; in 8 bits it wants a row-major A, a column-major B, and multiples of 16"
        return UnsupportedError(reason)


@cache
def _open(version: int) -> tuple[Any, c_void_p]:
    """cuBLAS has loaded the library already, so this name finds the copy that matches it."""
    api, handle = ctypes.CDLL(f"libcublasLt.so.{version}"), c_void_p()
    if status := api.cublasLtCreate(byref(handle)):
        raise RuntimeError(f"cublasLtCreate failed with status {status}")
    return api, handle
