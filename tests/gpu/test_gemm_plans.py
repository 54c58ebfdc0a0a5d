"""Every kind of gemm plan is right, and clean under the sanitizer. These can run in parallel."""

import subprocess
import sys

import pytest

from kernelwatch_worker.diagnosing.tool_runner import find_tool
from tests.support.gemm_plans import MODES
from tests.support.measuring import ROOT
from tests.support.programs import missing

pytestmark = pytest.mark.gpu

RUN_PLANS = (sys.executable, "-m", "tests.support.gemm_plans")
OUR_KERNELS = ("--kernel-name", "kns=gemm_", "--kernel-name", "kns=add_splits")


def output_of(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
    assert "gemm_tuned" in done.stdout
    return done.stdout


@pytest.mark.parametrize("mode", MODES)
def test_each_kind_of_plan_is_right(mode):
    output_of(*RUN_PLANS, mode)


@pytest.mark.parametrize("tool", ["memcheck", "racecheck"])
@pytest.mark.parametrize("mode", MODES)
def test_each_kind_of_plan_is_clean(mode, tool):
    sanitizer = find_tool("compute-sanitizer") or missing("compute-sanitizer")
    printed = output_of(sanitizer, "--tool", tool, *OUR_KERNELS, *RUN_PLANS, mode, "--sanitized")
    assert printed.endswith((": 0 errors\n", "(0 errors, 0 warnings)\n")), printed[-4000:]


def test_a_block_outlives_the_signals_of_its_cluster():
    output_of(sys.executable, "-m", "tests.support.repeated_plans")
