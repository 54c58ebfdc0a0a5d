"""A matrix times a matrix."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from kernelwatch_kernels.gemm.fp8 import SCALES
from kernelwatch_kernels.gemm.library import KERNELS
from kernelwatch_kernels.manifest.schema import BufferTable
from kernelwatch_kernels.operation import Array, Numbers, Operation, Reference

# Well away from 1, so that a kernel that forgets a scale is wrong whatever values are drawn.
_SCALE_RANGE = (1.25, 2)
_INT8_RANGE = (-128, 128)


def _bytes(c_element_bytes: int | None, case: Numbers) -> int:
    m, n, k, size = case["m"], case["n"], case["k"], case["element_bytes"]
    return int(
        size * (m * k + k * n) + (c_element_bytes or size) * m * n * (1 + bool(case["beta"]))
    )


def _compute(buffers: Mapping[str, Array], case: Numbers) -> dict[str, Array]:
    factor = case["alpha"]
    for name in buffers.keys() & SCALES:
        factor = factor * buffers[name]
    return {"C": factor * (buffers["A"] @ buffers["B"]) + case["beta"] * buffers["C"]}


_WIDE = Operation(
    name="gemm",
    summary="C = alpha·A·B + beta·C",
    dimensions=("m", "n", "k"),
    buffers={
        "A": BufferTable(shape=["m", "k"]),
        "B": BufferTable(shape=["k", "n"]),
        "C": BufferTable(shape=["m", "n"], role="inout"),
    },
    dtypes=("f32", "f64", "f16", "bf16", "e4m3", "i8"),
    has_math=True,
    scalars={"alpha": 1, "beta": 0},
    scaled_by_beta=("C", "C"),
    shapes={"default": [{"m": 1024, "n": 1024, "k": 1024}]},
    flops=lambda c: 2 * c["m"] * c["n"] * c["k"],
    bytes=partial(_bytes, None),
    reference=Reference(
        _compute, split="m", depth="k", typical=lambda c: abs(c["alpha"]) * c["k"] ** 0.5
    ),
    library=KERNELS,
)

# In 8 bits B is column-major by default, since that is the one layout that tensor cores read.
_FP8 = replace(
    _WIDE,
    buffers={
        "A": BufferTable(shape=["m", "k"]),
        "B": BufferTable(shape=["k", "n"], layout="col"),
        "C": BufferTable(shape=["m", "n"], role="inout", dtype="bf16"),
        **dict.fromkeys(SCALES, BufferTable(shape=[1], dtype="f32", range=_SCALE_RANGE)),
    },
    bytes=partial(_bytes, 2),
)
_INT8 = replace(
    _WIDE,
    buffers={
        "A": BufferTable(shape=["m", "k"], range=_INT8_RANGE),
        "B": BufferTable(shape=["k", "n"], range=_INT8_RANGE, layout="col"),
        "C": BufferTable(shape=["m", "n"], role="inout", dtype="i32"),
    },
    bytes=partial(_bytes, 4),
    whole_scalars=True,
)

GEMM = replace(_WIDE, forms={"e4m3": _FP8, "i8": _INT8})
