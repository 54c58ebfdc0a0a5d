"""A matrix times a vector."""

from kernelwatch_kernels.gemv.library import KERNELS
from kernelwatch_kernels.manifest.schema import BufferTable
from kernelwatch_kernels.operation import Operation, Reference

GEMV = Operation(
    name="gemv",
    summary="out = alpha·A·x + beta·y; a kernel that takes no `out` updates `y`",
    dimensions=("m", "n"),
    buffers={
        "A": BufferTable(shape=["m", "n"], layout="col"),
        "x": BufferTable(shape=["n"]),
        "y": BufferTable(shape=["m"]),
        "out": BufferTable(shape=["m"], role="out"),
    },
    dtypes=("f32", "f64", "f16", "bf16"),
    scalars={"alpha": 1, "beta": 0},
    scaled_by_beta=("out", "y"),
    shapes={"default": [{"m": 4096, "n": 4096}]},
    flops=lambda c: 2 * c["m"] * c["n"],
    bytes=lambda c: (
        c["element_bytes"] * (c["m"] * c["n"] + c["n"] + c["m"] * (1 + bool(c["beta"])))
    ),
    reference=Reference(
        lambda b, c: {"out": c["alpha"] * (b["A"] @ b["x"]) + c["beta"] * b["y"]},
        split="m",
        depth="n",
        typical=lambda c: abs(c["alpha"]) * c["n"] ** 0.5,
    ),
    library=KERNELS,
)
