"""A gemm case as the kernels see it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kernelwatch.dtypes import DType
from kernelwatch_kernels.problem import Problem


class Operand(NamedTuple):
    """A or B. In memory it is `lines` contiguous runs of `length` elements."""

    buffer: str
    extent: int
    """The rows of A, or the columns of B."""
    k: int
    k_major: bool
    """Contiguous along k, as a row-major A and a column-major B are."""
    column_major: bool
    """How its buffer is declared, which is the order that a tensor map's box is given in."""

    @property
    def lines(self) -> int:
        return self.extent if self.k_major else self.k

    @property
    def length(self) -> int:
        return self.k if self.k_major else self.extent


@dataclass(frozen=True)
class Product:
    """C = A·B, where A is m x k and B is k x n."""

    a: Operand
    b: Operand
    dtype: DType
    c_dtype: DType
    c_column_major: bool
    """How the buffer C is declared."""
    has_beta: bool
    swapped: bool = False
    """It stands for Cᵀ = Bᵀ·Aᵀ, which is the same memory with every layout reversed."""

    @property
    def m(self) -> int:
        return self.a.extent

    @property
    def n(self) -> int:
        return self.b.extent

    @property
    def k(self) -> int:
        return self.a.k

    @property
    def transposed(self) -> bool:
        """The kernel has to write its m x n result column-major."""
        return self.c_column_major != self.swapped

    @property
    def store_width(self) -> int:
        """How many elements of a tensor core's fragment can be stored in C at once."""
        return 1 if self.transposed or self.n % 2 else 2

    @property
    def element_type(self) -> str:
        """As element_types.cuh names it."""
        return "E4m3" if self.dtype.name == "e4m3" else self.dtype.c_type

    def swap(self) -> "Product":
        return replace(self, a=self.b, b=self.a, swapped=not self.swapped)


def product_of(problem: Problem) -> Product:
    """Swapped if need be, so that the result is row-major."""
    m, n, k = (problem.integers[name] for name in "mnk")
    a_col, b_col, c_col = (problem.buffers[name].layout == "col" for name in "ABC")
    a, b = Operand("A", m, k, not a_col, a_col), Operand("B", n, k, b_col, b_col)
    product = Product(
        a, b, problem.dtype, problem.buffers["C"].dtype, c_col, problem.scalars["beta"] != 0
    )
    return product.swap() if product.transposed else product
