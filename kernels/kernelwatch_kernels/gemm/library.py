"""gemm through cuBLAS, and in NumPy for the CPU testbed."""

import statistics
from collections.abc import Sequence

import numpy as np

from kernelwatch_kernels.cublas import Matrix, in_turn
from kernelwatch_kernels.cublaslt import WORKSPACE_BYTES, Matmul, Operand
from kernelwatch_kernels.gemm.fp8 import MAX_FP8_DEPTH, SCALES
from kernelwatch_kernels.library import Call, Companions, CudaBench, cublas_kernel, numpy_kernel
from kernelwatch_kernels.operation import Array

_BUFFERS = ("A", "B", "C")
# A row of whole cache lines suits the widest loads of every cuBLAS kernel.
_ALIGNMENT_BYTES = 128
_THREADS = 256
_VECTOR_BYTES = 16
_BLOCK = 64
_DTYPES = ("f32", "f64", "f16", "bf16", "e4m3", "i8")
_MAX_ALGORITHMS = 16
_TRIALS = 5
# By the bytes of an element.
_RESIZE = {2: "resize<unsigned short>", 4: "resize<unsigned int>", 8: "resize<unsigned long long>"}


def _cublas(bench: CudaBench) -> Call:
    if bench.cublas.dtype.size == 1:
        return _algorithms(bench, 1)[0]
    a, b, c = map(bench.matrix, _BUFFERS)
    return bench.cublas.gemm(a, b, c, bench.numbers["alpha"], bench.numbers["beta"])


def _best_algorithm(bench: CudaBench) -> Call:
    calls = _algorithms(bench, _MAX_ALGORITHMS)
    # In rounds, so that clock drift affects all alike. The first round loads their code.
    rounds = [[bench.seconds(call) for call in calls] for _ in range(1 + _TRIALS)][1:]
    medians = list(map(statistics.median, zip(*rounds, strict=True)))
    return calls[medians.index(min(medians))]


def _algorithms(bench: CudaBench, count: int) -> Sequence[Call]:
    a, b, c = (Operand(bench.matrix(name), bench.dtype(name)) for name in _BUFFERS)
    is_fp8, numbers = a.dtype.name == "e4m3", bench.numbers
    if is_fp8:
        a, b = (
            operand._replace(scale=bench.matrix(name).address)
            for operand, name in zip((a, b), SCALES, strict=True)
        )
    fast_sums = is_fp8 and numbers["k"] <= MAX_FP8_DEPTH
    matmul = Matmul(bench.cublas.version, a, b, c, tf32=bench.cublas.tf32, fast_sums=fast_sums)
    return matmul.calls(numbers["alpha"], numbers["beta"], bench.workspace(WORKSPACE_BYTES), count)


def _padded(bench: CudaBench) -> Call:
    originals = [bench.matrix(name) for name in _BUFFERS]
    a, b, c = padded = [_aligned(bench, matrix) for matrix in originals]
    read = 3 if bench.numbers["beta"] else 2
    return in_turn(
        *(_resize(bench, *pair) for pair in zip(originals[:read], padded[:read], strict=True)),
        bench.cublas.gemm(a, b, c, bench.numbers["alpha"], bench.numbers["beta"]),
        _resize(bench, c, originals[2]),
    )


def _aligned(bench: CudaBench, matrix: Matrix) -> Matrix:
    multiple = _ALIGNMENT_BYTES // bench.cublas.dtype.size
    rows, cols = (-(-size // multiple) * multiple for size in (matrix.rows, matrix.cols))
    if (rows, cols) == (matrix.rows, matrix.cols):
        return matrix
    return bench.scratch(rows, cols)._replace(column_major=matrix.column_major)


def _resize(bench: CudaBench, source: Matrix, target: Matrix) -> Call:
    if source is target:
        return in_turn()
    size = bench.cublas.dtype.size
    blocks = -(-target.rows * target.cols * size // (_VECTOR_BYTES * _THREADS))
    arguments = [
        value
        for matrix in (source.stored, target.stored)
        for value in (matrix.address, matrix.cols, matrix.rows)
    ]
    return bench.launcher(_RESIZE[size], blocks, _THREADS, *arguments)


def _blas(a: Array, b: Array, c: Array, alpha: float, beta: float) -> None:
    if (alpha, beta) == (1, 0):
        np.matmul(a, b, out=c)
    else:
        c[:] = alpha * (a @ b) + beta * c


def _row_by_row(a: Array, b: Array, c: Array, alpha: float, beta: float) -> None:
    for row in range(len(c)):
        c[row] = alpha * (a[row] @ b) + beta * c[row]


def _in_blocks(a: Array, b: Array, c: Array, alpha: float, beta: float) -> None:
    for row in range(0, len(c), _BLOCK):
        _blas(a[row : row + _BLOCK], b, c[row : row + _BLOCK], alpha, beta)


KERNELS = (
    *(
        cublas_kernel(name, summary, prepare, _BUFFERS, dtypes=_DTYPES)
        for name, summary, prepare in (
            ("cublas", "cuBLAS gemmEx, or in 8 bits cuBLASLt's first choice.", _cublas),
            ("cublaslt", "The fastest of cuBLASLt's algorithms, found by trial.", _best_algorithm),
        )
    ),
    cublas_kernel(
        "padded",
        "Pad, call cuBLAS and unpad; the copies count.",
        _padded,
        _BUFFERS,
        launches=Companions("gemm/resize.cu", tuple(_RESIZE.values())),
    ),
    numpy_kernel("numpy", "NumPy's BLAS.", _blas, _BUFFERS),
    numpy_kernel(
        "naive", "One row at a time, which reads all of B for each.", _row_by_row, _BUFFERS
    ),
    numpy_kernel("tuned", f"{_BLOCK} rows at a time, which reuses B.", _in_blocks, _BUFFERS),
)
