"""transpose through cuBLAS, and in NumPy for the CPU testbed."""

from kernelwatch_kernels.library import Call, CudaBench, cublas_kernel, numpy_kernel
from kernelwatch_kernels.operation import Array

_BUFFERS = ("A", "out")
_TILE = 128


def _geam(bench: CudaBench) -> Call:
    return bench.cublas.copy(bench.matrix("A").transposed, bench.matrix("out"))


def _assign(a: Array, out: Array) -> None:
    out[:] = a.T


def _row_by_row(a: Array, out: Array) -> None:
    for index, row in enumerate(a):
        out[:, index] = row


def _in_tiles(a: Array, out: Array) -> None:
    for i in range(0, a.shape[0], _TILE):
        for j in range(0, a.shape[1], _TILE):
            out[j : j + _TILE, i : i + _TILE] = a[i : i + _TILE, j : j + _TILE].T


KERNELS = (
    cublas_kernel("cublas", "cuBLAS geam.", _geam, _BUFFERS),
    numpy_kernel("numpy", "NumPy's strided copy.", _assign, _BUFFERS),
    numpy_kernel("naive", "A Python loop over the rows.", _row_by_row, _BUFFERS),
    numpy_kernel("tuned", "Tiles that stay in cache.", _in_tiles, _BUFFERS),
)
