"""`tuned` takes every case of its operation. What it then computes is tested on a GPU."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import JobRequest
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.gemm.plans.last_wave import last_waves
from kernelwatch_kernels.gemm.plans.schedule import divisor
from kernelwatch_kernels.hardware import TYPICAL, Hardware
from kernelwatch_kernels.invocations import CudaInvocation
from kernelwatch_kernels.planning import plan, requirements

H100 = TYPICAL["cuda"]
CARDS = [
    H100,
    replace(H100, sm_count=16),
    Hardware("cuda", 2**35, sm=89, sm_count=128, shared_limit=99 * 1024),
    Hardware("cuda", 2**35, sm=120, sm_count=170, shared_limit=99 * 1024),
]
SIZES = st.integers(1, 70) | st.integers(1, 20_000) | st.integers(1, 300).map(lambda n: 64 * n)


def tuned(operation, params, hardware=H100):
    (case,) = plan(JobRequest(operation=operation, shapes=[params], kernels=["tuned"]), hardware)
    return case.contenders[0]


@pytest.mark.parametrize("name", OPERATIONS)
@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_tuned_takes_any_dtype_layout_and_shape(name, data):
    operation = OPERATIONS[name]
    modes = [{"dtype": dtype} for dtype in operation.dtypes]
    modes += [{"dtype": "f32", "math": "tf32"}] * operation.has_math
    ways = ([f"{matrix}:row", f"{matrix}:col"] for matrix in operation.matrices)
    layouts = list(map(" ".join, itertools.product(*ways)))
    params = {dimension: data.draw(SIZES) for dimension in operation.dimensions}
    params |= data.draw(st.sampled_from(modes)) | {"layout": data.draw(st.sampled_from(layouts))}

    contender = tuned(name, params, data.draw(st.sampled_from(CARDS)))

    assert isinstance(contender.invocation, CudaInvocation), contender.invocation


@pytest.mark.parametrize("dtype", ["bf16", "f32", "f64"])
def test_a_small_output_with_a_long_k_is_spread_over_the_gpu(dtype):
    contender = tuned("gemm", {"m": 64, "n": 64, "k": 100_000, "dtype": dtype})
    across, splits, _ = contender.invocation.steps[0].grid
    assert across * splits > H100.sm_count / 2


@pytest.mark.parametrize(
    ("param", "advice"),
    [
        ({"dtype": "tf32"}, "math=tf32"),
        ({"dtype": "fp8"}, "fp8 is called e4m3"),
        ({"layout": "W:col"}, "A:col B:col C:col"),
    ],
)
def test_a_usual_mistake_is_told_what_to_write(param, advice):
    with pytest.raises(InvalidInputError, match=advice):
        tuned("gemm", {"m": 2, "n": 3, "k": 5} | param)


@given(st.integers(1, 600), st.integers(2, 528), st.integers(1, 300), st.floats(0, 5))
def test_a_shared_last_wave_has_helpers_and_leaves_each_job_some_steps(tiles, workers, steps, cost):
    for wave in last_waves(tiles, workers, steps, cost, H100.sm_count):
        assert wave.first_tile % workers == 0
        assert 0 < wave.tiles == tiles - wave.first_tile < workers
        assert min(wave.piece_steps, steps - wave.pieces * wave.piece_steps) >= 2


@settings(derandomize=True)
@given(st.integers(1, 2**31 - 1), st.integers(0, 2**31 - 1))
def test_a_schedule_divides_exactly_by_multiplying(value, number):
    _, multiplier, shift = divisor(value)
    multiple = number - number % value
    assert multiplier < 2**32
    for each in (number, multiple, max(0, multiple - 1), 2**31 - 1):
        assert (2 * each * multiplier >> 32) >> shift == each // value


def test_fp8_has_scales_and_a_bf16_result():
    problem = tuned("gemm", {"m": 2, "n": 3, "k": 5, "dtype": "e4m3"}).problem

    dtypes = {name: spec.dtype.name for name, spec in problem.buffers.items()}
    assert dtypes == {"A": "e4m3", "B": "e4m3", "C": "bf16", "a_scale": "f32", "b_scale": "f32"}
    assert problem.params["layout"] == "A:row B:col C:row"
    assert problem.counts.bytes == 2 * 5 + 5 * 3 + 2 * 2 * 3


def test_int8_is_exact_and_refuses_a_fraction_for_alpha():
    shape = {"m": 2, "n": 3, "k": 5, "dtype": "i8"}
    problem = tuned("gemm", shape).problem
    assert problem.default_tolerance(problem.buffers["C"]) == 0
    with pytest.raises(InvalidInputError, match="must be a whole number within ±16 in i8"):
        requirements(JobRequest(operation="gemm", shapes=[shape | {"alpha": 0.5}]))


def test_a_gpu_without_fp8_says_so():
    contender = tuned("gemm", {"m": 2, "n": 3, "k": 5, "dtype": "e4m3"}, replace(H100, sm=80))
    assert contender.invocation.reason == "requires sm >= 89 for e4m3"
