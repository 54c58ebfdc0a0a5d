"""gemv through cuBLAS, and in NumPy for the CPU testbed."""

import numpy as np

from kernelwatch_kernels.library import Call, CudaBench, cublas_kernel, numpy_kernel
from kernelwatch_kernels.operation import Array

_BUFFERS = ("A", "x", "y")


def _cublas(bench: CudaBench) -> Call:
    a, x, y = map(bench.matrix, _BUFFERS)
    return bench.cublas.gemv(a, x, y, bench.numbers["alpha"], bench.numbers["beta"])


def _blas(a: Array, x: Array, y: Array, alpha: float, beta: float) -> None:
    y[:] = alpha * (a @ x) + beta * y


def _row_by_row(a: Array, x: Array, y: Array, alpha: float, beta: float) -> None:
    for row in range(len(y)):
        y[row] = alpha * (a[row] * x).sum() + beta * y[row]


def _einsum(a: Array, x: Array, y: Array, alpha: float, beta: float) -> None:
    y[:] = alpha * np.einsum("ij,j->i", a, x) + beta * y


KERNELS = (
    cublas_kernel("cublas", "cuBLAS gemv, or gemmEx for 16-bit types.", _cublas, _BUFFERS),
    numpy_kernel("numpy", "NumPy's BLAS.", _blas, _BUFFERS),
    numpy_kernel("naive", "A Python loop over the rows.", _row_by_row, _BUFFERS),
    numpy_kernel("tuned", "One pass in memory order, without BLAS.", _einsum, _BUFFERS),
)
