"""The checker and the supervisor, on the CPU testbed, through `kernelwatch run`."""

import re
import statistics
import sys
import venv

import pytest

from tests.support.commands import run_command
from tests.support.measuring import by_kernel, measured

KERNELS = """
import ctypes, os, signal, sys, time
import numpy as np
from numpy.lib.stride_tricks import as_strided
from arithmetic import product

kept = []

def fills(A, x, out): out[:] = product(A, x)
def returns(A, x): return A @ x
def updates_y(A, x, y): y[:] = A @ x
def prints(A, x):
    os.write(1, b'{"kind": "stopped", "reason": "fooled"}\\n')
    return A @ x
def looks_for_tokens(A, x):
    assert not [name for name in os.environ if "TOKEN" in name or "SECRET" in name]
    return A @ x

def one_nan(A, x, out):
    fills(A, x, out)
    out[7] = np.nan
def one_off(A, x, out):
    fills(A, x, out)
    out[5] += 0.02
def half_precision(A, x): return A.astype(np.float16).astype(np.float32) @ x
def unwritten(A, x, out): out[:-2] = (A @ x)[:-2]
def covers_little(A, x, out): out[:256] = (A @ x)[:256]
def overruns(A, x, out):
    fills(A, x, out)
    as_strided(out, (len(out) + 3,))[-3:] = 1
def underruns_an_input(A, x, out):
    fills(A, x, out)
    ctypes.memset(x.ctypes.data - 4, 0, 4)
def copies_between_guards(A, x, out):
    fills(A, x, out)
    as_strided(out, (len(out) + 1,))[-1:] = as_strided(x, (len(x) + 1,))[-1:]
def changes_an_input(A, x, out):
    fills(A, x, out)
    x[0], x[1] = x[1], x[0]
def row_major(A, x): return A.ravel("F").reshape(A.shape) @ x
def cached(A, x):
    kept.append(A @ x)
    return kept[0].copy()
def misshapen(A, x): return A
def raises(A, x): return 1 // 0
def exits(A, x): sys.exit(3)
def crashes(A, x): ctypes.string_at(0)
def killed(A, x): os.kill(os.getpid(), signal.SIGKILL)
def hangs(A, x): time.sleep(1000)
def greedy(A, x): return np.ones(2**50)
def lacks_a_module(A, x): import no_such_module
def signalled(A, x): os.kill(os.getpid(), 40)
"""
RIGHT = ["fills", "returns", "updates_y", "prints", "looks_for_tokens"]
WRONG = {
    "one_nan": ("incorrect", "wrong_answer", "out[7] is nan"),
    "one_off": ("incorrect", "wrong_answer", "1 of 3,000 elements are far off, and out[5]"),
    "half_precision": ("incorrect", "wrong_answer", "tolerance 2e-05"),
    "unwritten": ("incorrect", "unwritten", "left 2 of the 3,000 elements of `out` unwritten"),
    "covers_little": ("incorrect", "unwritten", "`out`'s shape is right, and that the launch"),
    "overruns": ("incorrect", "out_of_bounds", "wrote 3 elements past the end of `out`"),
    "underruns_an_input": ("incorrect", "out_of_bounds", "wrote 1 element before the start of `x`"),
    "copies_between_guards": ("incorrect", "out_of_bounds", "wrote 1 element past the end"),
    "changes_an_input": ("incorrect", "input_changed", "changed `x`"),
    "row_major": ("incorrect", "wrong_answer", "matches if A is row-major"),
    "cached": ("incorrect", "wrong_answer", "right at first, but not on new data"),
    "misshapen": ("incorrect", "wrong_answer", "returned shape (3000, 33)"),
    "raises": ("error", "exception", 'File "kernels.py", line 45, in raises'),
    "exits": ("error", "exception", "SystemExit: 3"),
    "crashes": ("error", "crash", "died of SIGSEGV"),
    "killed": ("error", "crash", "runs out of memory"),
    "signalled": ("error", "crash", "died of signal 40"),
    "hangs": ("error", "timeout", "still running after 3 s"),
    "greedy": ("error", "out_of_memory", "Unable to allocate"),
    "lacks_a_module": ("error", "exception", "No module named 'no_such_module'\nInstall it"),
    "absent": ("error", "compile", "kernels.py has no `absent`"),
}


def table(name):
    declared = re.search(rf"def {name}\((.*?)\)", KERNELS)
    args = declared[1].split(", ") if declared else []
    patience = "timeout_s = 3\n" * (name == "hangs")
    return f'[[kernel]]\nname = "{name}"\nentry = "kernels.py:{name}"\nargs = {args}\n{patience}'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "kernels.py").write_text(KERNELS)
    (folder / "arithmetic.py").write_text("def product(A, x): return A @ x")
    defaults = '[defaults]\nkind = "python"\noperation = "gemv"\nshapes = [{ m = 3000, n = 33 }]\n'
    (folder / "kernelwatch.toml").write_text(defaults + "".join(map(table, [*WRONG, *RIGHT])))
    return folder


@pytest.fixture(scope="module")
def results(project):
    return by_kernel(measured(project, "--cpu", env={"KERNELWATCH_TOKEN": "x", "A_SECRET": "y"}))


@pytest.mark.parametrize("kernel", WRONG)
def test_a_wrong_kernel_gets_no_time_and_is_told_why(results, kernel):
    status, fault, words = WRONG[kernel]
    result = results[kernel]
    assert (result.status, result.fault, result.value) == (status, fault, None), result.message
    assert words in result.message


@pytest.mark.parametrize("kernel", [*RIGHT, "numpy"])
def test_a_right_kernel_outlives_the_wrong_ones_before_it(results, kernel):
    result = results[kernel]
    assert result.status == "ok", result.message
    assert result.value == pytest.approx(statistics.median(result.samples), rel=1e-4)
    assert result.vs_baseline == pytest.approx(results["numpy"].value / result.value)
    assert 0 < result.accuracy.error < 1e-6


def test_a_result_names_every_file_that_it_rests_on(results):
    assert results["fills"].build.files.keys() == {"kernels.py", "arithmetic.py"}


def test_run_exits_1_when_a_kernel_is_wrong(project):
    done = run_command("run", project, "--cpu", "--kernel", "overruns")
    assert done.returncode == 1
    assert "overruns: It wrote 3 elements past the end of `out`" in done.stdout


def test_another_interpreter_can_be_the_child(project, tmp_path):
    venv.create(tmp_path / "own")
    (packages,) = (tmp_path / "own").glob("lib/*/site-packages")
    (packages / "no_such_module.py").write_text("raise ValueError('imported from my own venv')")
    flags = ("--cpu", "--kernel", "lacks_a_module", "--python", tmp_path / "own/bin/python")
    assert "imported from my own venv" in measured(project, *flags).results[0].message


def test_an_interpreter_that_cannot_start_is_a_clear_error():
    done = run_command("run", "quick", "--cpu", "--python", f"{sys.executable}-missing")
    assert done.returncode == 2
    assert "names no program that can be run" in done.stderr
