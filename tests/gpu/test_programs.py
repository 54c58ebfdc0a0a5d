"""Programs, traced on a real GPU."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.measuring import EXAMPLES, by_kernel, measured
from tests.support.programs import require_program

pytestmark = pytest.mark.gpu
needs_triton = pytest.mark.skipif(
    not importlib.util.find_spec("triton"), reason="Triton is not installed"
)


def test_a_child_that_ends_by_exit_and_a_graph_are_both_traced(tmp_path):
    source = Path(__file__).parents[1] / "programs" / "sources" / "children.cu"
    subprocess.run([require_program("nvcc"), source, "-o", tmp_path / "children"], check=True)
    found = by_kernel(measured("--repeats", 1, "--", tmp_path / "children", 50, "child"))
    assert (found["in_child"].traced.count, found["in_graph"].traced.count) == (100, 50_000)
    assert found["peak memory"].value > 2**26
    assert found["in_child"].build.code[0].hash != found["in_graph"].build.code[0].hash
    alone = by_kernel(measured("--repeats", 1, "--", tmp_path / "children", 50))
    assert alone["in_graph"].traced.count == 50_000
    assert "trace_cut_short" not in [finding.kind for finding in alone["GPU time"].findings]


@needs_triton
def test_a_models_step_is_counted_with_its_backward_pass_and_tritons_configuration():
    train = (sys.executable, EXAMPLES / "program" / "train.py", "--steps", 5)
    found = by_kernel(measured("--repeats", 1, "--range", "step", "--", *train))
    assert found["GPU time"].breakdown.steps == 4
    assert (found["sgd_update"].traced.count, found["sgd_update"].build.tuning["BLOCK"]) == (
        48,
        1024,
    )
    assert [each.traced.count for name, each in found.items() if "GeluBackward" in name] == [4]


@needs_triton
def test_a_triton_kernel_has_its_launch_code_energy_memory_and_a_profile_alone():
    flags = ("--metric", "energy", "--metric", "memory", "--no-sanitizer")
    run = measured(EXAMPLES / "triton", *flags)
    found = {result.metric: result for result in run.results if result.kernel == "triton"}
    timed = found["time"]
    assert timed.launches[0].registers == timed.build.code[0].registers
    assert timed.launches[0].block[0] == 32 * timed.build.tuning["num_warps"]
    assert (timed.diagnosis.profile.ran, timed.diagnosis.memcheck) == (True, None)
    assert found["memory"].value == timed.counts.bytes
    assert found["energy"].value > 0
