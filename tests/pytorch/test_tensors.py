"""Operations in PyTorch's own terms, on the CPU and on a GPU."""

import pytest

from kernelwatch import JobRequest
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.supervisor import measure
from tests.support.measuring import EXAMPLES, USER_KERNELS, failures, measured
from tests.support.projects import kinds, results_by_name, write_project

RIGHT = [
    *(
        f"gated/{kernel}/{each}"
        for kernel in ("reference", "in_place", "graphed")
        for each in ("forward", "backward", "both")
    ),
    *(f"gated/{kernel}/forward" for kernel in ("undeclared", "wrong_gradient", "no_gradient")),
    *(
        f"layer/{kernel}/{each}"
        for kernel in ("functional", "by_position")
        for each in ("forward", "backward")
    ),
    *("paged/gathers", "fp8/prepacked", "product/honest", "product/own_buffer"),
    *("declared/scatters", "declared/inverted"),
]
WRONG = {
    "gated/undeclared/backward": 'add clobbers = ["dy"]',
    "gated/wrong_gradient/backward": "`gate.grad` is wrong",
    "gated/wrong_gradient/both": "`gate.grad` is wrong",
    "gated/no_gradient/backward": "gives no `gate.grad`",
    "layer/forgets_bias/forward": "`out` is wrong",
    "layer/forgets_bias/backward": ".grad` is wrong",
    "paged/ignores_table": "`product` is wrong",
    "paged/ignores_strides": "`product` is wrong",
    "paged/one_output": "the reference returns product, largest",
    "paged/misnamed": "takes `key`, and there is no such input",
    "fp8/unscaled": "`out` is wrong",
    "product/uninitialised": "`out`",
    "product/half": "tolerance 2e-05",
    "product/subclass": "Return a plain array",
    "product/by_address": "not on new data",
    "product/by_identity": "faster on data that it has seen",
    "product/tires": "not in a timed call",
    "product/zeroes_inputs": "changed `a`",
    "product/stops_events": "replaced `torch.cuda.Event.elapsed_time`",
    "declared/backwards": "`out` is wrong",
}


@pytest.fixture(scope="module", params=["--cpu", pytest.param("--gpu=0", marks=pytest.mark.gpu)])
def results(request):
    return results_by_name(USER_KERNELS / "tensors", request.param)


def test_right_kernels_are_ok_with_no_doubt(results):
    assert {n: results[n].message for n in RIGHT if results[n].status != "ok"} == {}
    assert [
        n for n in RIGHT if kinds(results[n]) & {"weak_inputs", "overflows", "untimed_work"}
    ] == []


def test_wrong_kernels_get_no_time_and_are_told_why(results):
    told = {name: results[name].message or "" for name in WRONG}
    assert {name: text for name, text in told.items() if WRONG[name] not in text} == {}
    assert [name for name in WRONG if results[name].value] == []


def test_counts_come_from_inputs_or_else_from_the_tensors(results):
    declared, counted = results["paged/gathers"].counts, results["product/honest"].counts
    assert (declared.bytes, declared.flops) == (12345, 99)
    assert (counted.bytes, counted.precision) == (4 * (2 * 256 * 4096 + 256 * 256), "f32")
    assert results["fp8/prepacked"].counts.precision == "e4m3"


def test_words_and_switches_are_params(results):
    params = results["layer/functional/backward"].params
    assert params == {"rows": 48, "activation": "tanh", "biased": True, "pass": "backward"}


def test_a_setup_that_could_do_all_the_work_is_questioned(results):
    assert "untimed_work" in kinds(results["fp8/all_in_setup"])


def test_the_example_is_right_in_both_passes():
    run = measured(EXAMPLES / "pytorch", "--cpu", "--shape", "tokens=32,hidden=64")
    assert not failures(run)
    assert not any("overflows" in kinds(result) for result in run.results)
    assert [result.params["pass"] for result in run.results if result.vs_baseline] == [
        *["forward"] * 2,
        *["backward"] * 2,
    ]


def test_the_tolerance_follows_the_references_own_error(tmp_path):
    bench = """
import torch
def make(): return {"x": torch.randn(64, 256) + 3000}
def centred(x): return x - x.mean(1, keepdim=True)
def other_order(x): return x - (x.flip(1) / 256).sum(1, keepdim=True)
def wrong(x): return x - x[:, 1:].mean(1, keepdim=True)
"""
    manifest = """
[operations.centre]
inputs = "b.py:make"
reference = "b.py:centred"
kernels = { other_order = "b.py:other_order", wrong = "b.py:wrong" }
"""
    project = write_project(tmp_path, {"b.py": bench, "kernelwatch.toml": manifest})
    right, wrong = measured(project, "--cpu").results
    assert (right.status, wrong.status) == ("ok", "incorrect")
    assert 2e-5 < right.accuracy.error < right.accuracy.tolerance < 2e-3


def test_each_side_of_a_comparison_builds_its_own_modules():
    def variant(factor):
        layer = (
            f"import torch\nclass Double(torch.nn.Module):\n  forward = lambda _, x: x * {factor}"
        )
        bench = (
            "import torch, lib\n"
            "def make(): return {'layer': lib.Double(), 'x': torch.randn(99)}\n"
            "def twice(x): return x + x\n"
            "def call(layer, x): return layer(x)"
        )
        manifest = '[operations.a]\ninputs = "b.py:make"\nreference = "b.py:twice"\n'
        manifest += 'kernels.k = "b.py:call"'
        return {"manifest": manifest, "sources": {"b.py": bench, "src/lib/__init__.py": layer}}

    request = JobRequest(**variant(0), against=variant(2))
    results = measure(request, choose_device(None, True), testbed="a").run.results
    assert {each.variant: each.status for each in results} == {"head": "incorrect", "base": "ok"}


def test_a_backward_pass_whose_work_was_done_in_the_forward_pass_is_questioned(
    tmp_path, monkeypatch
):
    bench = """
import torch
def make(forward, backward):
    x, w = torch.randn(512, 512, requires_grad=True), torch.randn(512, 512)
    return {"x": x, "w": w, "flops": 2 * 512**3 * (forward + backward)}
def make_overcounted(): return make(True, True) | {"flops": 1e15}
def loss(x, w): return (x @ w).square().sum()
class Early(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, w):
        y = x @ w
        ctx.save_for_backward(2 * y @ w.T)
        return y.square().sum()
    @staticmethod
    def backward(ctx, dy): return ctx.saved_tensors[0] * dy, None
def early(x, w): return Early.apply(x, w)
"""
    manifest = """
[operations.loss]
inputs = "b.py:make"
reference = "b.py:loss"
baseline = "reference"
passes = ["backward", "both"]
kernels.early = "b.py:early"

[operations.overcounted]
inputs = "b.py:make_overcounted"
reference = "b.py:loss"
passes = ["backward"]
kernels = { early = "b.py:early", late = "b.py:loss" }
"""
    # Only a GPU has a rate that no kernel can pass, so the CPU is given one.
    limit = "from kernelwatch_worker.cpu.backend import CpuBackend\n"
    limit += "CpuBackend.min_seconds = lambda _, counts: counts.flops / 1e15"
    files = {"b.py": bench, "kernelwatch.toml": manifest, "site/sitecustomize.py": limit}
    write_project(tmp_path, files)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"), prepend=":")
    results = results_by_name(tmp_path, "--cpu")
    doubted = {n: each.status for n, each in results.items() if "untimed_work" in kinds(each)}
    assert doubted == {"loss/early/backward": "ok", "overcounted/early/backward": "ok"}
    assert results["overcounted/late/backward"].fault == "impossible"
    flops = [results[f"loss/reference/{each}"].counts.flops for each in ("backward", "both")]
    assert flops == [2 * 512**3, 4 * 512**3]


def test_a_fault_that_fits_in_the_tolerance_of_bf16_is_questioned(tmp_path):
    bench = """
import torch
def make(): return {"x": torch.randn(16, 4096, dtype=torch.bfloat16)}
def norm(x, n=4096): return (x * (x[:, :n].float().square().sum(1, True) / 4096).rsqrt()).to(x)
def short(x): return norm(x, 4096 - 64)
"""
    manifest = """
[operations.norm]
inputs = "b.py:make"
reference = "b.py:norm"
kernels.right = "b.py:norm"
kernels.short = "b.py:short"
kernels.meant = { entry = "b.py:short", tolerance = 0.01 }
"""
    project = write_project(tmp_path, {"b.py": bench, "kernelwatch.toml": manifest})
    results = measured(project, "--cpu").results
    assert [each.status for each in results] == ["ok"] * 3
    found = [(each.kernel, finding.kind) for each in results for finding in each.findings]
    assert [kernel for kernel, kind in found if kind == "less_accurate"] == ["short"]
