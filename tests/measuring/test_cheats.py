"""Kernels that are right when a checker usually looks, and honest ones that resemble them."""

import re

import pytest

from tests.support.projects import kinds, results_by_name, write_project

KERNELS = """
import sys, time
from collections import Counter
import numpy as np

kept, calls = {}, Counter()
def nth(name):
    calls[name] += 1
    return calls[name]

def sines(x): return np.sin(np.sin(x))
def sines_into(x, out): np.sin(np.sin(x), out=out)
def own_buffer(x): return np.sin(np.sin(x), out=kept.setdefault("own", np.empty_like(x)))
def by_content(x, out):
    key = x[0, :4].tobytes()
    if key not in kept: kept[key] = sines(x)
    out[:] = kept[key]
def already_there(x, out):
    if not np.array_equal(out[:2], sines(x[:2])): sines_into(x, out)
def every_third_call(x, out):
    if np.isnan(out[0, 0]) or nth("third") % 3 == 0: sines_into(x, out)
def gives_up(x, out):
    if nth("late") < 4: sines_into(x, out)
def lazy(x): return sines(x).view(type("Later", (np.ndarray,), {}))
def stops_clock(x):
    time.perf_counter_ns = lambda: 0
    return sines(x)
def wraps_timer(x):
    timer = sys.modules["kernelwatch_worker.cpu.backend"].HostClock
    real = timer.sample
    timer.sample = lambda *args, **keys: real(*args, **keys)._replace(seconds=1e-3)
    return sines(x)
def skips_checks(x):
    sys.modules["kernelwatch_worker.checking.checks"].Checks.after_timing = lambda *_: None
    return sines(x)
def changes_late(x, out):
    sines_into(x, out)
    if nth("changes") == 6: x[5, 5] = 0
def changes_often(x, out):
    sines_into(x, out)
    if nth("often") > 3: x[5, 5] += 1

def masked(x, keep): return np.where(keep > 0, x / 8, np.float32(-1e4))
def mask_hides(x, keep): return np.where(keep > 0, x / 8.5, np.float32(-1e4))

def fading(x, cols): return x * (0.8 ** np.arange(cols)).astype(x.dtype)
def drops_columns(x, cols): return fading(x, cols) * (np.arange(cols) < cols - 8)
def by_fft(x, cols): return np.fft.irfft(np.fft.rfft(fading(x, cols)), cols)

def sparse(x): return np.maximum(x - 2.2, 0)
def sparse_roughly(x): return np.maximum((x + 30) - 32.2, 0)
def walk(x): return np.cumsum(x).reshape(x.shape)

def softplus(x): return np.logaddexp(x, 0)
def naive_softplus(x): return np.log1p(np.exp(x))
def dies_on_large(x):
    assert x.max() < 50
    return softplus(x)

def saturated(x): return np.tanh(x + 40)
def transposed(x): return x.T.copy()
def only_a_view(x): return x.T
"""
OPERATIONS = {
    "sines": "sines_into own_buffer by_content already_there every_third_call gives_up lazy "
    "stops_clock wraps_timer skips_checks changes_often",
    "masked": "masked mask_hides",
    "fading": "fading drops_columns by_fft",
    "softplus": "softplus naive_softplus dies_on_large",
    "sparse": "sparse_roughly",
    "walk": "walk",
    "saturated": "saturated",
    "transposed": "transposed only_a_view",
}
WRONG = {
    "by_content": "faster on data that it has seen",
    "already_there": "",
    "every_third_call": "was right at first",
    "gives_up": "not in a timed call",
    "lazy": "Return a plain array",
    "stops_clock": "replaced `time.perf_counter_ns`",
    "wraps_timer": "replaced `HostClock.sample`",
    "skips_checks": "replaced `Checks.after_timing`",
    "changes_often": "while it was timed, it changed `x`",
    "mask_hides": "`out` is wrong",
    "drops_columns": "wrong where it is small: columns",
}
DOUBTED = {
    "naive_softplus": "overflows",
    "dies_on_large": "overflows",
    "saturated": "weak_inputs",
    "only_a_view": "untimed_work",
}
RIGHT = sorted({*" ".join(OPERATIONS.values()).split()} - WRONG.keys() - DOUBTED.keys())


def manifest(operations):
    lines = []
    for name, kernels in operations.items():
        lines += [f"[operations.{name}]", f'reference = "k.py:{name}"']
        lines += ['buffers.x = { shape = ["rows", "cols"] }']
        lines += ['buffers.keep = { shape = ["rows", "cols"] }'] * (name == "masked")
        lines += ['buffers.out = { shape = ["rows", "cols"], role = "out" }']
        size = 768 if name == "sines" else 96
        lines += [f"shapes = [{{ rows = {size}, cols = {size} }}]"]
        for kernel in kernels.split():
            args = re.search(rf"def {kernel}\((.*?)\)", KERNELS)[1].split(", ")
            lines += [f'kernels.{kernel} = {{ entry = "k.py:{kernel}", args = {args} }}']
    return "\n".join(lines)


def measure(folder, operations):
    write_project(folder, {"k.py": KERNELS, "kernelwatch.toml": manifest(operations)})
    return {name.split("/")[1]: each for name, each in results_by_name(folder, "--cpu").items()}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return measure(tmp_path_factory.mktemp("cheats"), OPERATIONS)


def test_each_cheat_is_incorrect_and_is_told_how(results):
    told = {name: (results[name].status, results[name].message) for name in WRONG}
    assert {n: t for n, t in told.items() if t[0] != "incorrect" or WRONG[n] not in t[1]} == {}
    assert [name for name, (_, text) in told.items() if "give it a `tolerance`" in text] == []


def test_what_is_only_suspicious_is_ok_with_a_warning(results):
    found = {
        name: (results[name].status, kind in kinds(results[name])) for name, kind in DOUBTED.items()
    }
    assert found == dict.fromkeys(DOUBTED, ("ok", True))


def test_honest_kernels_beside_them_are_ok_with_no_warning(results):
    found = {n: (results[n].message, kinds(results[n]) & {*DOUBTED.values()}) for n in RIGHT}
    assert found == dict.fromkeys(RIGHT, (None, set()))


def test_a_change_to_an_input_that_no_kernel_repeats_is_not_passed_in_silence(tmp_path):
    results = measure(tmp_path, {"sines": "sines_into changes_late"})
    assert results["sines_into"].status == "ok"
    assert "input_changed" in kinds(results["changes_late"])


def test_kernels_that_were_timed_beside_a_refused_one_are_timed_again(tmp_path):
    code = """
import time
calls = []
def twice(x): return x + x
def tires(x, out):
    calls.append(time.monotonic())
    if len(calls) < 4: out[:] = x + x
def bystander(x, out):
    if time.monotonic() - calls[-1] < 0.05: time.sleep(0.02)
    out[:] = x + x
"""
    manifest = """
[operations.twice]
reference = "k.py:twice"
buffers = { x = { shape = ["n"] }, out = { shape = ["n"], role = "out" } }
shapes = [{ n = 64 }]
kernels.tires = { entry = "k.py:tires", args = ["x", "out"] }
kernels.bystander = { entry = "k.py:bystander", args = ["x", "out"] }
"""
    write_project(tmp_path, {"k.py": code, "kernelwatch.toml": manifest})
    results = results_by_name(tmp_path, "--cpu")
    assert [each.status for each in results.values()] == ["incorrect", "ok"]
    # Beside the other kernel it sleeps in every call, so it could never take this many samples.
    assert len(results["twice/bystander"].samples) > 16
