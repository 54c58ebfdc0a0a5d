"""The second launch of a split k, which adds the partial sums. Each adds the buffer it reads."""

from kernelwatch_kernels.gemm.plans.product import Product
from kernelwatch_kernels.gemm.plans.steps import cdiv, instance, integers
from kernelwatch_kernels.manifest.schema import ScratchTable, StepTable
from kernelwatch_kernels.planned import Launches

_SCALARS = ("acc:alpha", "acc:beta")


def add_matrices(launches: Launches, product: Product, splits: int) -> StepTable:
    """Each split's sums are laid out as C is; see `add_splits.cuh`."""
    launches.scratch["partial"] = ScratchTable(dtype="acc", shape=[splits, "m * n"])
    count, width = product.m * product.n, 16 // product.dtype.accumulator.size
    width = 1 if count % width else width
    groups = _groups(splits, in_flight=4)
    lanes = 256 // groups
    return StepTable(
        source=launches.steps[-1].source,
        entry=instance("add_splits", product.c_dtype.c_type, "{acc}", width, lanes, groups),
        args=["partial", "C", "C", "i64:m * n", f"i32:{splits}", *_SCALARS],
        block=[lanes, groups],
        grid=[cdiv(count, lanes * width)],
    )


def add_fragments(launches: Launches, product: Product, splits: int) -> StepTable:
    """Each split's sums are laid out as the tensor cores hold them; see `fragments.cuh`."""
    count, in_flight = cdiv(product.m, 16) * cdiv(product.n, 8), 8
    launches.scratch["partial"] = ScratchTable(dtype="acc", shape=[splits, count, 16 * 8])
    groups = _groups(splits, in_flight)
    fragments = max(1, 4 // groups)
    return StepTable(
        source=launches.steps[-1].source,
        entry=instance(
            "gemm_add_fragments",
            *(product.c_dtype.c_type, "{acc}", groups, fragments, in_flight),
            *(product.transposed, product.store_width, product.has_beta),
        ),
        args=["partial", "C", *integers(product.m, product.n, splits), *_SCALARS],
        block=[32, groups, fragments],
        grid=[cdiv(count, fragments)],
    )


def _groups(splits: int, in_flight: int) -> int:
    """Enough groups of threads that each can have all its loads in flight at once."""
    return min(32, 1 << (cdiv(splits, in_flight) - 1).bit_length())
