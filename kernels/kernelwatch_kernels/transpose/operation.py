"""A matrix's transpose, out of place."""

from kernelwatch_kernels.manifest.schema import BufferTable
from kernelwatch_kernels.operation import Operation, Reference
from kernelwatch_kernels.transpose.library import KERNELS

TRANSPOSE = Operation(
    name="transpose",
    summary="out = Aᵀ",
    dimensions=("rows", "cols"),
    buffers={
        "A": BufferTable(shape=["rows", "cols"]),
        "out": BufferTable(shape=["cols", "rows"], role="out"),
    },
    dtypes=("f32", "f64"),
    shapes={"default": [{"rows": 4096, "cols": 4096}]},
    flops=lambda c: 0,
    bytes=lambda c: c["element_bytes"] * 2 * c["rows"] * c["cols"],
    reference=Reference(lambda b, c: {"out": b["A"].T}, split="rows"),
    library=KERNELS,
)
