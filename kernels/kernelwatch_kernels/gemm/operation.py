"""A matrix times a matrix."""

from kernelwatch_kernels.gemm.library import KERNELS
from kernelwatch_kernels.manifest.schema import BufferTable
from kernelwatch_kernels.operation import Numbers, Operation, Reference


def _bytes(case: Numbers) -> int:
    m, n, k = case["m"], case["n"], case["k"]
    return int(case["element_bytes"] * (m * k + k * n + m * n * (1 + bool(case["beta"]))))


GEMM = Operation(
    name="gemm",
    summary="C = alpha·A·B + beta·C",
    dimensions=("m", "n", "k"),
    buffers={
        "A": BufferTable(shape=["m", "k"]),
        "B": BufferTable(shape=["k", "n"]),
        "C": BufferTable(shape=["m", "n"], role="inout"),
    },
    dtypes=("f32", "f64", "f16", "bf16"),
    has_math=True,
    scalars={"alpha": 1, "beta": 0},
    scaled_by_beta=("C", "C"),
    shapes={"default": [{"m": 1024, "n": 1024, "k": 1024}]},
    flops=lambda c: 2 * c["m"] * c["n"] * c["k"],
    bytes=_bytes,
    reference=Reference(
        lambda b, c: {"C": c["alpha"] * (b["A"] @ b["B"]) + c["beta"] * b["C"]},
        split="m",
        depth="k",
        typical=lambda c: abs(c["alpha"]) * c["k"] ** 0.5,
    ),
    library=KERNELS,
)
