"""Kernels as people write them run unedited, and their mistakes are named."""

import pytest

from tests.support.measuring import EXAMPLES, USER_KERNELS, by_kernel, failures, measured

pytestmark = pytest.mark.gpu

MISTAKES = {
    "no-bounds-check": ("incorrect", "out_of_bounds", "wrote 24 elements past the end of `out`"),
    "skips-the-last-row": ("incorrect", "unwritten", "left 1 of the 1,000 elements of `out`"),
    "drops-a-term": ("incorrect", "wrong_answer", "`out` is wrong"),
    "one-nan": ("incorrect", "wrong_answer", "out[7] is nan"),
    "adds-to-garbage": ("incorrect", "wrong_answer", "`zeroed`"),
    "spoils-its-input": ("incorrect", "input_changed", "changed `A`"),
    "row-major": ("incorrect", "wrong_answer", "matches if A is row-major"),
    "faults": ("error", "crash", "outside its buffers"),
    "hangs": ("error", "timeout", "still running after 2 s"),
    "typo": ("error", "compile", "typo.cu(2)"),
    "misnamed": ("error", "compile", "did you mean 'right'"),
    "too-few-arguments": ("error", "arguments", "takes 5 arguments, and `args` has 4"),
    "too-wide-argument": ("error", "arguments", "a 32-bit integer as argument 4"),
    "float-for-int": ("error", "arguments", "'f32:n' is a 32-bit float"),
    "small-constant": ("error", "arguments", "`SMALL` holds 32 bytes"),
    "huge-scratch": ("skipped", None, "GB of memory"),
}


@pytest.fixture(scope="module")
def mistakes():
    return by_kernel(measured(USER_KERNELS / "mistakes"))


def test_every_trait_of_a_real_kernel_runs_and_is_right():
    run = measured(USER_KERNELS / "traits")
    results = by_kernel(run)
    assert [kernel for kernel, *_ in failures(run)] == ["gather"], failures(run)
    assert results["gather"].status == "unchecked"
    assert all(result.value for result in run.results)
    assert results["whole-program"].build.compiler.startswith("nvcc")
    assert results["c-linkage"].build.compiler.startswith("nvrtc")
    assert results["much-shared-memory"].launches[0].limiter == "shared_memory"
    assert len(results["two-passes"].launches) == 2
    swept = results["swept-template"]
    assert swept.value == min(point.value_s for point in swept.build.sweep)
    assert swept.launches[0].block[0] == swept.build.tuning["threads"]


@pytest.mark.parametrize("kernel", MISTAKES)
def test_a_mistake_is_named(mistakes, kernel):
    status, fault, words = MISTAKES[kernel]
    result = mistakes[kernel]
    assert (result.status, result.fault, result.value) == (status, fault, None), result.message
    assert words in result.message


def test_right_kernels_outlive_their_neighbours(mistakes):
    assert {mistakes[name].status for name in ("right", "right-at-the-end", "cublas")} == {"ok"}


def test_the_example_project_is_right():
    run = measured(EXAMPLES / "cuda")
    assert {r.kernel: r.status for r in run.results} == dict.fromkeys(
        ["gemv", "cublas", "rmsnorm"], "ok"
    )
