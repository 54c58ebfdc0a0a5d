"""Take from every row its projection on one pivot row."""

from kernelwatch_kernels.manifest.schema import BufferTable
from kernelwatch_kernels.operation import Operation, Reference
from kernelwatch_kernels.pivot_update.library import KERNELS

PIVOT_UPDATE = Operation(
    name="pivot_update",
    summary="each row of A becomes row - (row·p)·p, with p of unit length",
    dimensions=("rows", "cols"),
    buffers={
        "A": BufferTable(shape=["rows", "cols"], role="inout"),
        "p": BufferTable(shape=["cols"], init="unit"),
    },
    dtypes=("f64", "f32"),
    has_math=True,
    shapes={"default": [{"rows": 4096, "cols": 2048}]},
    flops=lambda c: 4 * c["rows"] * c["cols"],
    bytes=lambda c: c["element_bytes"] * (2 * c["rows"] + 1) * c["cols"],
    reference=Reference(
        lambda b, c: {"A": b["A"] - (b["A"] @ b["p"])[:, None] * b["p"]},
        split="rows",
        depth="cols",
        typical=lambda c: 1.0,
    ),
    library=KERNELS,
)
