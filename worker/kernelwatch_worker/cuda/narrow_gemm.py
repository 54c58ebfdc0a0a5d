"""A cuBLASLt product of 8-bit or 4-bit matrices, which plain cuBLAS does not have."""

from collections.abc import Sequence
from ctypes import c_int

from kernelwatch.dtypes import DTYPES, DType
from kernelwatch_kernels.cublas import Matrix
from kernelwatch_kernels.cublaslt import Matmul, Operand
from kernelwatch_kernels.library import Call

# Values of cublasLtMatmulDescAttributes_t and cublasLtMatmulMatrixScale_t.
_SCALE_MODES = (31, 32)
_SCALE_FOR_EACH_16 = 1


def narrow_gemm(version: int, dtype: DType, matrices: Sequence[Matrix], workspace: int) -> Call:
    """`c = a.T @ b` on square matrices, which is the only order that these types have."""
    a, b, c = matrices
    # 4-bit floats need block scales. Their values do not affect the rate, so `a` serves.
    scale = a.address if dtype.packed > 1 else None
    # At most one operand may be e5m2.
    other = DTYPES["e4m3"] if dtype.floating else dtype
    result = DTYPES["bf16"] if dtype.accumulator.floating else dtype.accumulator
    operands = (Operand(a.transposed, dtype, scale), Operand(b, other, scale), Operand(c, result))
    matmul = Matmul(version, *operands, tf32=False, fast_sums=dtype.floating)
    for attribute in _SCALE_MODES if scale else ():
        matmul.set(attribute, c_int(_SCALE_FOR_EACH_16))
    return matmul.calls(1, 0, workspace, 1)[0]
