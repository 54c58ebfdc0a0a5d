"""cuBLAS on matrices of either layout, with the math mode always explicit.

CuPy's own wrappers obey `CUPY_TF32`, lack f16 and may copy, so its raw bindings are called.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from kernelwatch.dtypes import DType

# Values of cublasComputeType_t, cublasGemmAlgo_t and cublasPointerMode_t.
_COMPUTE_TYPES, _COMPUTE_TF32 = {"f32": 68, "f64": 70, "i32": 72}, 77
_DEFAULT_ALGORITHM, _TENSOR_ALGORITHM_OF_CUDA_10 = -1, 99
_HOST_POINTERS, _DEVICE_POINTERS = 0, 1
# Otherwise a 16-bit product may add up its partial sums in 16 bits.
_DISALLOW_REDUCED_PRECISION_REDUCTION = 16


class Matrix(NamedTuple):
    address: int
    rows: int
    cols: int
    column_major: bool

    @property
    def transposed(self) -> "Matrix":
        return Matrix(self.address, self.cols, self.rows, not self.column_major)

    @property
    def stored(self) -> "Matrix":
        """The same memory as cuBLAS sees it, column-major."""
        return self if self.column_major else self.transposed

    @property
    def operand(self) -> tuple[int, int]:
        return self.address, self.stored.rows

    @property
    def flip(self) -> int:
        return int(not self.column_major)


def split_version(number: int) -> tuple[int, int, int]:
    """The number has one more digit from cuBLAS 12 on."""
    major, rest = divmod(number, 10000 if number >= 100_000 else 1000)
    return major, *divmod(rest, 100)


def compute_type(dtype: DType, tf32: bool) -> int:
    return _COMPUTE_TF32 if tf32 else _COMPUTE_TYPES[dtype.accumulator.name]


@dataclass
class Cublas:
    """Each method returns the call, ready made, so that timing it includes no preparation."""

    api: Any
    handle: int
    dtype: DType
    tf32: bool

    def __post_init__(self) -> None:
        # The calls hold only the addresses of their scalars.
        self._scalars: list[Any] = []
        self.version = split_version(self.api.getVersion(self.handle))[0]
        self._cuda_10 = self.version < 11
        if not self._cuda_10:
            mode = _DISALLOW_REDUCED_PRECISION_REDUCTION if self.dtype.size == 2 else 0
            self.api.setMathMode(self.handle, mode)

    def gemm(
        self, a: Matrix, b: Matrix, c: Matrix, alpha: float, beta: float
    ) -> Callable[[], None]:
        if not c.column_major:
            a, b, c = b.transposed, a.transposed, c.transposed
        data, accumulator = self.dtype.cublas_type, self.dtype.accumulator.cublas_type
        assert data is not None
        assert accumulator is not None
        compute = compute_type(self.dtype, self.tf32)
        algorithm = _DEFAULT_ALGORITHM
        if self._cuda_10:
            compute = accumulator
            algorithm = _TENSOR_ALGORITHM_OF_CUDA_10 if self.dtype.size == 2 else algorithm
        return self._call(
            self.api.gemmEx,
            *(a.flip, b.flip, c.rows, c.cols, a.cols, self._scalar(alpha)),
            *(a.address, data, a.stored.rows, b.address, data, b.stored.rows, self._scalar(beta)),
            *(c.address, data, c.rows, compute, algorithm),
        )

    def gemv(
        self, a: Matrix, x: Matrix, y: Matrix, alpha: float, beta: float
    ) -> Callable[[], None]:
        if self.dtype.size == 2:
            return self.gemm(a, x, y, alpha, beta)
        return self._call(
            self._typed("gemv"),
            *(a.flip, a.stored.rows, a.stored.cols, self._scalar(alpha), *a.operand),
            *(x.address, 1, self._scalar(beta), y.address, 1),
        )

    def ger(self, a: Matrix, x: Matrix, y: Matrix, alpha: float) -> Callable[[], None]:
        """`a += alpha * x * y.T`"""
        if not a.column_major:
            a, x, y = a.transposed, y, x
        scale = self._scalar(alpha)
        return self._call(
            self._typed("ger"), a.rows, a.cols, scale, x.address, 1, y.address, 1, *a.operand
        )

    def copy(self, source: Matrix, target: Matrix) -> Callable[[], None]:
        """Through geam, which changes the layout on the way."""
        if not target.column_major:
            source, target = source.transposed, target.transposed
        return self._call(
            self._typed("geam"),
            *(source.flip, 0, target.rows, target.cols, self._scalar(1), *source.operand),
            *(self._scalar(0), *target.operand, *target.operand),
        )

    def row_dots(self, a: Matrix, x: Matrix, y: Matrix) -> Callable[[], None]:
        """`y = a * x`, with one dot call for each row."""
        dot, size = self._typed("dot"), self.dtype.size
        step, stride = (size, a.rows) if a.column_major else (size * a.cols, 1)

        def call() -> None:
            # With its result on the device, a dot does not wait for the GPU.
            self.api.setPointerMode(self.handle, _DEVICE_POINTERS)
            try:
                for row in range(a.rows):
                    start, result = a.address + row * step, y.address + row * size
                    dot(self.handle, a.cols, start, stride, x.address, 1, result)
            finally:
                self.api.setPointerMode(self.handle, _HOST_POINTERS)

        return call

    def _typed(self, routine: str) -> Any:
        return getattr(self.api, {"f32": "s", "f64": "d"}[self.dtype.name] + routine)

    def _scalar(self, value: float) -> int:
        self._scalars.append(np.array(value, self.dtype.accumulator.storage))
        return int(self._scalars[-1].ctypes.data)

    def _call(self, routine: Callable[..., None], *arguments: int) -> Callable[[], None]:
        return lambda: routine(self.handle, *arguments)


def in_turn(*calls: Callable[[], object]) -> Callable[[], None]:
    def call() -> None:
        for step in calls:
            step()

    return call
