"""Every built-in kernel is right on awkward shapes."""

import itertools

import pytest

from kernelwatch_kernels.builtin import written_kernels
from tests.support.measuring import failures, measured, shape_flags

pytestmark = pytest.mark.gpu

MATRIX = ("rows", "cols")
FLAT = [(1, 1), (1, 4099), (4099, 1), (131, 1021), (2053, 257), (512, 768)]
CUBES = [(1, 1, 1), (1, 257, 131), (257, 1, 3), (131, 263, 1021), (256, 384, 512)]
SCALED = {"alpha": 1.5, "beta": -0.5}
AWKWARD = [
    *(
        ("gemv", "mn", FLAT, {"dtype": d, "layout": way, **scalars})
        for d, scalars in (("f32", SCALED), ("f64", {}), ("f16", {}), ("bf16", SCALED))
        for way in ("col", "row")
    ),
    *(
        ("gemm", "mnk", CUBES, {"dtype": d, **scalars})
        for d, scalars in (("f32", SCALED), ("f64", {}), ("f16", {}), ("bf16", SCALED))
    ),
    *(
        (operation, MATRIX, FLAT, {"dtype": d, "layout": way})
        for operation in ("pivot_update", "transpose")
        for d in ("f32", "f64")
        for way in ("row", "col")
    ),
    ("transpose", MATRIX, FLAT, {"layout": "A:col"}),
    # Large enough for rows to share their loads of x, and for two passes.
    ("gemv", "mn", [(801, 5003), (700001, 7), (4099, 1000)], {"layout": "row", "dtype": "bf16"}),
    ("gemv", "mn", [(801, 1501), (400001, 3)], {"layout": "row", "dtype": "f64", **SCALED}),
    # Columns split over clusters of each size, and over a second launch with each period.
    ("gemv", "mn", [(2501, 300), (13001, 257), (26002, 263)], {"dtype": "f32", **SCALED}),
    ("gemv", "mn", [(m, 40009) for m in (67, 68, 70, 72)], {"dtype": "bf16", **SCALED}),
    ("pivot_update", MATRIX, [(4100, 1603), (2050, 1999)], {"layout": "col", "dtype": "f64"}),
    ("pivot_update", MATRIX, [(386, 16411)], {"layout": "col", "dtype": "f64"}),
    ("pivot_update", MATRIX, [(131, 97001), (770, 16411)], {"layout": "col", "dtype": "f32"}),
]
# Each has a buffer of just over 2^31 elements.
HUGE = [
    ("gemv", "mn", [(131111, 16381)], {}),
    ("gemv", "mn", [(131111, 16381)], {"layout": "row"}),
    ("gemm", "mnk", [(65539, 32771, 3)], {}),
    ("gemm", "mnk", [(65539, 32771, 3)], {"dtype": "f16"}),
    ("pivot_update", MATRIX, [(131111, 16381)], {"dtype": "f32"}),
    ("transpose", MATRIX, [(65539, 32771)], {}),
]


def check(operation, dimensions, sizes, params, *flags):
    run = measured(operation, *shape_flags(dimensions, sizes, **params), *flags)
    assert not failures(run)
    return run


@pytest.mark.parametrize(
    "case", AWKWARD, ids=lambda case: "-".join(map(str, [case[0], *case[3].values()]))
)
def test_kernels_are_right_on_awkward_shapes(case):
    run = check(*case)
    assert {result.status for result in run.results if result.kernel in ("tuned", "cublas")} == {
        "ok"
    }


@pytest.mark.parametrize(
    "case", HUGE, ids=lambda case: "-".join(map(str, [case[0], *case[3].values()]))
)
def test_kernels_are_right_past_32_bit_indices(case):
    run = check(*case, *(part for name in written_kernels(case[0]) for part in ("--kernel", name)))
    skipped = {
        result.kernel: result.message for result in run.results if result.status == "skipped"
    }
    if "memory" in skipped.get("tuned", ""):
        pytest.skip(skipped["tuned"])
    print(skipped)
    assert "tuned" not in skipped


def test_gemm_is_right_for_every_layout_and_math_mode():
    layouts = [f"A:{a} B:{b} C:{c}" for a, b, c in itertools.product(("row", "col"), repeat=3)]
    flags = [flag for way in layouts for flag in shape_flags("mnk", [(67, 45, 130)], layout=way)]
    flags += shape_flags("mnk", [(256, 256, 256)], math="tf32") + shape_flags(
        "mnk", [(256, 256, 256)]
    )
    run = measured(
        "gemm", *(f"--kernel={name}" for name in ("padded", "tuned", "cublaslt")), *flags
    )
    assert not failures(run)
    tf32, ieee = (r.accuracy.error for r in run.results[-8:] if r.kernel == "cublas")
    assert ieee < 1e-6
    assert tf32 > 1e-4


@pytest.mark.parametrize("dtype", ["e4m3", "i8"])
def test_8_bit_gemm_is_right_and_cublas_says_what_it_lacks(dtype):
    sizes = [(256, 384, 512), (131, 263, 1021), (1, 1, 1)]
    run = check("gemm", "mnk", sizes, {"dtype": dtype, "alpha": 2, "beta": -1})
    by_case = {(result.params["m"], result.kernel): result for result in run.results}
    if "requires sm" in (by_case[256, "tuned"].message or ""):
        pytest.skip(by_case[256, "tuned"].message)
    assert {by_case[m, "tuned"].status for m, _, _ in sizes} == {"ok"}
    assert by_case[256, "cublas"].status == by_case[256, "cublaslt"].status == "ok"
    assert "multiples of 16" in by_case[131, "cublas"].message


def test_a_case_too_big_for_the_card_is_skipped():
    run = measured("gemv", "--shape", "m=500000,n=400000", "--kernel", "tuned")
    assert [result.status for result in run.results] == ["skipped", "skipped"]
    assert "GB is free" in run.results[0].message
