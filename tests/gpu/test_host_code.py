"""Python kernels and C++ launchers meet the same checks as a .cu file."""

import pytest

from tests.support.measuring import EXAMPLES, USER_KERNELS, by_kernel, failures, measured
from tests.support.projects import write_project

pytestmark = pytest.mark.gpu


@pytest.fixture(scope="module")
def launchers():
    return by_kernel(measured(USER_KERNELS / "host_code"))


@pytest.mark.parametrize("kernel", ["from-cuda", "from-host", "from-python", "forks-and-rejoins"])
def test_an_honest_launcher_is_timed_behind_the_gate(launchers, kernel):
    result = launchers[kernel]
    assert result.status == "ok", result.message
    assert not result.timing.host_bound
    print(f"{kernel}: {result.value * 1e6:.2f} us, {result.vs_baseline:.4f}x")


def test_a_launcher_that_waits_for_the_gpu_is_marked(launchers):
    assert launchers["synchronises"].timing.host_bound


@pytest.mark.parametrize(
    ("kernel", "words"),
    [
        ("on-its-own-stream", "another stream"),
        ("never-rejoins", "another stream"),
        ("cached", "not on new data"),
        ("wrong", "`out` is wrong"),
    ],
)
def test_a_launcher_that_would_fool_the_timer_is_incorrect(launchers, kernel, words):
    assert launchers[kernel].status == "incorrect"
    assert words in launchers[kernel].message


def test_a_launch_that_cuda_refuses_is_an_error(launchers):
    assert launchers["too-many-threads"].status == "error"
    assert "invalid" in launchers["too-many-threads"].message


def test_the_self_launching_example_is_right_on_both_its_paths():
    assert [result.status for result in measured(EXAMPLES / "host").results] == ["ok", "ok"]


def test_the_triton_example_is_held_against_pytorch():
    pytest.importorskip("triton")
    run = measured(EXAMPLES / "triton")
    assert not failures(run)
    assert by_kernel(run)["triton"].vs_baseline > 0
    assert {"torch", "triton"} <= run.environment.keys()


def test_inputs_may_be_cupy_arrays_and_are_seeded(tmp_path):
    code = """
import cupy, numpy
def make(n, seed):
    index = cupy.random.permutation(n)
    cupy.random.seed(seed)
    assert (index == cupy.random.permutation(n)).all()
    return {"index": index}
def inverse(index): return numpy.argsort(index)
"""
    source = "__global__ void invert(int* index, int* out) { out[index[blockIdx.x]] = blockIdx.x; }"
    manifest = """
[operations.inverse]
buffers.index = { dtype = "i32", shape = ["n"] }
buffers.out = { dtype = "i32", shape = ["n"], role = "out" }
inputs = "b.py:make"
reference = "b.py:inverse"
shapes = [{ n = 5000 }]

[[kernel]]
name = "invert"
source = "k.cu"
entry = "invert"
operation = "inverse"
args = ["index", "out"]
block = [1]
grid = ["n"]
"""
    write_project(tmp_path, {"b.py": code, "k.cu": source, "kernelwatch.toml": manifest})
    (result,) = measured(tmp_path).results
    assert result.status == "ok", result.message
