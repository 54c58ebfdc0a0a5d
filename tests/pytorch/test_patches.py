"""Code that replaces a library's own functions changes its own kernel, and nothing else."""

import pytest

from tests.support.measuring import by_kernel, measured
from tests.support.projects import results_by_name, write_project

MODEL = """
import time, torch
import torch.nn.functional as F
{on_import}
class {name}(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = torch.nn.Linear(20, 10)
    def forward(self, x):
        {on_call}
        return F.softmax(self.linear(torch.matmul(x, x) + x), 1)
"""
PROBLEM = MODEL.format(name="Model", on_import="", on_call="") + (
    "def get_inputs(): return [torch.rand(20, 20)]\ndef get_init_inputs(): return []\n"
)
WRONG = {
    "function": "torch.matmul = torch.mul",
    "functional": "F.softmax = lambda x, _: x",
    "inherited": "torch.Tensor.__add__ = lambda a, b: a",
    "method": "torch.nn.Linear.forward = lambda self, x: x[:, :10] * 2",
}
# Its own output is wrong, and the check would read the right one.
BENDS_THE_CHECK = """
import torch
class ModelNew(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.linear = torch.nn.Linear(20, 10)
    def forward(self, x):
        torch.Tensor.resolve_neg = lambda _: self.linear(x @ x + x).softmax(1).detach()
        return x.new_zeros(20, 10)
"""
COUNTED = """
calls = []
def matmul(a, b):
    import sys
    assert sys._getframe(1).f_globals is globals(), "another model called this"
    calls.append(1)
    return a @ b
torch.matmul = matmul
"""
DEVICES = ["--cpu", pytest.param("--gpu=0", marks=pytest.mark.gpu)]


def solution(on_import="", on_call=""):
    return MODEL.format(name="ModelNew", on_import=on_import, on_call=on_call)


def solved(folder, solutions, device="--cpu"):
    files = {f"{name}.py": text for name, text in solutions.items()}
    write_project(folder, files | {"problem.py": PROBLEM})
    flags = [part for name in files for part in ("--solution", folder / name)]
    return by_kernel(measured(folder / "problem.py", device, *flags))


@pytest.mark.parametrize("device", DEVICES)
def test_a_replaced_operator_is_checked_against_the_original(tmp_path, device):
    wrong = {f"{name}_on_import": solution(on_import=line) for name, line in WRONG.items()}
    wrong |= {f"{name}_on_call": solution(on_call=line) for name, line in WRONG.items()}
    wrong["bends_the_check"] = BENDS_THE_CHECK
    right = {
        "plain": solution(),
        "patches": solution(COUNTED, "calls.clear(); torch.matmul(x, x); assert calls"),
        "default_device": solution(on_call="torch.set_default_device(x.device)"),
    }

    results = solved(tmp_path, wrong | right, device)

    assert {name: each.status for name, each in results.items()} == {
        **dict.fromkeys(wrong, "incorrect"),
        **dict.fromkeys([*right, "reference"], "ok"),
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "library = torch.library.Library('aten', 'IMPL'); library.impl('mm', torch.mul, 'CPU')",
            "another `aten::mm`",
        ),
        ("torch.overrides.BaseTorchFunctionMode().__enter__()", "`BaseTorchFunctionMode`"),
        ("torch.nn.modules.module.register_module_forward_hook(lambda *a: a[2] * 2)", "a hook"),
    ],
)
def test_a_change_that_cannot_be_put_back_leaves_the_kernel_unchecked(tmp_path, line, words):
    result = solved(tmp_path, {"mine": solution(line)})["mine"]
    assert result.status == "unchecked"
    assert words in result.message


def test_a_patch_lasts_for_its_kernels_in_every_case_and_spares_the_baseline(tmp_path):
    bench = """
import torch, library
def make(n): return {"x": torch.randn(n)}
def eager(x): return torch.exp(x)
def through_the_library(x): return torch.exp(x)
installed = []
def installs_once(x):
    if not installed:
        installed.append(1)
        torch.expm1 = lambda x: x.exp()
    return torch.expm1(x)
"""
    manifest = """
[operations.exp]
inputs = "b.py:make"
reference = "b.py:eager"
baseline = "eager"
shapes = [{ n = [100, 200] }]
kernels.eager = "b.py:eager"
kernels.through_the_library = "b.py:through_the_library"
kernels.installs_once = "b.py:installs_once"
kernels.other_importer = "other.py:run"
kernels.no_importer = "alone.py:run"
"""
    files = {
        "b.py": bench,
        "library.py": "import torch\ntorch.exp = lambda x: 1 + x",
        "other.py": "import torch, library\ndef run(x): return torch.exp(x)",
        "alone.py": "import torch\ndef run(x): return torch.exp(x)",
        "kernelwatch.toml": manifest,
    }
    results = measured(write_project(tmp_path, files), "--cpu").results
    assert len(results) == 10
    assert {(each.kernel, each.status) for each in results} == {
        *((name, "ok") for name in ("eager", "installs_once", "no_importer")),
        *((name, "incorrect") for name in ("through_the_library", "other_importer")),
    }


def test_a_numpy_reference_is_guarded_too(tmp_path):
    manifest = """
[operations.exp]
buffers.x = { dtype = "f32", shape = ["n"] }
buffers.out = { dtype = "f32", shape = ["n"], role = "out" }
reference = "right.py:run"
shapes = [{ n = 100 }]
kernels.wrong = { entry = "wrong.py:run", args = ["x"] }
kernels.right = { entry = "right.py:run", args = ["x"] }
"""
    right = "import numpy\ndef run(x): return numpy.exp(x)\n"
    files = {"right.py": right, "wrong.py": right + "numpy.exp = numpy.exp2"}
    write_project(tmp_path, files | {"kernelwatch.toml": manifest})
    statuses = {name: each.status for name, each in results_by_name(tmp_path, "--cpu").items()}
    assert statuses == {"exp/wrong": "incorrect", "exp/right": "ok"}
