"""pivot_update through cuBLAS in four ways, and in NumPy for the CPU testbed."""

from kernelwatch_kernels.cublas import Matrix, in_turn
from kernelwatch_kernels.library import Call, CudaBench, cublas_kernel, numpy_kernel
from kernelwatch_kernels.operation import Array

_BUFFERS = ("A", "p")
_CACHED_BYTES = 256 * 1024


def _operands(bench: CudaBench) -> tuple[Matrix, Matrix, Matrix]:
    a, pivot = map(bench.matrix, _BUFFERS)
    return a, pivot, bench.scratch(a.rows, 1)._replace(column_major=True)


def _gemv_and_ger(bench: CudaBench) -> Call:
    a, pivot, dots = _operands(bench)
    return in_turn(bench.cublas.gemv(a, pivot, dots, 1, 0), bench.cublas.ger(a, dots, pivot, -1))


def _dot_per_row(bench: CudaBench) -> Call:
    a, pivot, dots = _operands(bench)
    return in_turn(bench.cublas.row_dots(a, pivot, dots), bench.cublas.ger(a, dots, pivot, -1))


def _gemmex(bench: CudaBench) -> Call:
    a, pivot, dots = _operands(bench)
    gemm = bench.cublas.gemm
    return in_turn(gemm(a, pivot, dots, 1, 0), gemm(dots, pivot.transposed, a, -1, 1))


def _gemmex_per_row(bench: CudaBench) -> Call:
    a, pivot, dots = _operands(bench)
    gemm, size = bench.cublas.gemm, bench.cublas.dtype.size
    rows = (Matrix(a.address + row * a.cols * size, 1, a.cols, False) for row in range(a.rows))
    results = (Matrix(dots.address + row * size, 1, 1, True) for row in range(a.rows))
    return in_turn(
        *(gemm(row, pivot, dot, 1, 0) for row, dot in zip(rows, results, strict=True)),
        gemm(dots, pivot.transposed, a, -1, 1),
    )


def _two_passes(a: Array, pivot: Array) -> None:
    a -= (a @ pivot)[:, None] * pivot


def _row_by_row(a: Array, pivot: Array) -> None:
    for row in a:
        row -= (row @ pivot) * pivot


def _in_cached_blocks(a: Array, pivot: Array) -> None:
    rows = max(1, _CACHED_BYTES // pivot.nbytes)
    for row in range(0, len(a), rows):
        _two_passes(a[row : row + rows], pivot)


KERNELS = (
    cublas_kernel("cublas", "cuBLAS gemv, then ger.", _gemv_and_ger, _BUFFERS),
    cublas_kernel("cublas-dot-per-row", "A dot for each row, then ger.", _dot_per_row, _BUFFERS),
    cublas_kernel(
        "cublas-gemmex", "Two gemmEx calls, free to use tensor cores.", _gemmex, _BUFFERS
    ),
    cublas_kernel(
        "cublas-gemmex-per-row",
        "A gemmEx for each row, free to use tensor cores.",
        _gemmex_per_row,
        _BUFFERS,
        any_layout=False,
    ),
    numpy_kernel("numpy", "NumPy's BLAS, then an outer product.", _two_passes, _BUFFERS),
    numpy_kernel("naive", "A Python loop over the rows.", _row_by_row, _BUFFERS),
    numpy_kernel("tuned", "Both passes on rows that stay in cache.", _in_cached_blocks, _BUFFERS),
)
