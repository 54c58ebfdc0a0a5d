"""Sorted and narrow inputs, and outputs that are rounded or only partly written."""

import pytest

from tests.support.measuring import by_kernel, measured

CODE = """
import numpy as np

def lengths(offsets):
    assert (offsets[0], offsets[-1]) == (0, 5000) and (np.diff(offsets) >= 0).all()
    return np.diff(offsets)

def narrow(a): return a @ a
def widened(a): return np.array(a.astype(int) @ a)

def halved(pixels): return pixels // 2
def one_up(pixels): return pixels // 2 + (np.arange(len(pixels)) == 7)
def far_up(pixels): return pixels // 2 + 9 * (np.arange(len(pixels)) == 7)

def inside(x): return np.ma.masked_array(2 * x, np.indices(x.shape)[1] >= 3)
def leaves_padding(x, out): out[:, :3] = 2 * x[:, :3]
def leaves_more(x, out): out[:, :2] = 2 * x[:, :2]
def slightly_off(x, out): out[:, :3] = 2.0001 * x[:, :3]
def nothing(x): return np.ma.masked_all(x.shape)
"""
PIXELS = 'pixels = { dtype = "u8", shape = [999], range = [0, 256] }'
GREY = 'dtype = "u8", shape = [999]'
PITCHED = ('x = { shape = [9, 400], layout = "col" }', 'shape = [9, 400], layout = "col"')
OFFSETS = 'offsets = { dtype = "i32", shape = [100], init = "sorted", range = [0, 5001] }'
BYTES = 'a = { dtype = "i8", shape = [64], range = [-128, 128] }'
# The kernel, its reference, the input, the output, and what is said of it.
CASES = {
    "sorted": ("lengths", "lengths", OFFSETS, 'dtype = "i32", shape = [99]', None),
    "promoted": ("widened", "narrow", BYTES, 'dtype = "i32", shape = [1]', None),
    "exact": ("one_up", "halved", PIXELS, GREY, "give `buffers.out` a `tolerance`"),
    "rounded": ("one_up", "halved", PIXELS, f"{GREY}, tolerance = 0.002", None),
    "spoilt": ("far_up", "halved", PIXELS, f"{GREY}, tolerance = 0.002", "1 of 999 elements"),
    "pitched": ("leaves_padding", "inside", *PITCHED, None),
    "short": ("leaves_more", "inside", *PITCHED, "left 9 of the 27 elements"),
    "diluted": ("slightly_off", "inside", *PITCHED, "relative error 5e-05"),
    "blind": ("leaves_more", "nothing", *PITCHED, "masked all of `out`"),
}


def tables(name, kernel, reference, given, output, _):
    args = [given.split()[0], *["out"] * (given in PITCHED)]
    return (
        f'[[kernel]]\nname = "{name}"\nkind = "python"\nentry = "own.py:{kernel}"\n'
        f'operation = "{name}"\nargs = {args}\n'
        f'[operations.{name}]\nreference = "own.py:{reference}"\n'
        f'buffers.{given}\nbuffers.out = {{ {output}, role = "out" }}\n'
    )


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "own.py").write_text(CODE)
    (folder / "kernelwatch.toml").write_text("".join(tables(n, *c) for n, c in CASES.items()))
    return by_kernel(measured(folder, "--cpu"))


@pytest.mark.parametrize("name", CASES)
def test_a_right_kernel_passes_and_its_wrong_twin_does_not(results, name):
    result, words = results[name], CASES[name][-1]
    assert (result.status == "ok") == (words is None), result.message
    assert (words or "") in (result.message or "")


def test_tf32_is_a_case_of_its_own_with_its_own_tolerance(tmp_path):
    (tmp_path / "own.py").write_text(CODE)
    manifest = tables("own", "slightly_off", "inside", *PITCHED, None)
    (tmp_path / "kernelwatch.toml").write_text(f'[defaults]\nmath = ["ieee", "tf32"]\n{manifest}')
    statuses = {r.params.get("math"): r.status for r in measured(tmp_path, "--cpu").results}
    assert statuses == {None: "incorrect", "tf32": "ok"}


def test_integers_are_not_judged_as_floats(results):
    assert results["rounded"].counts.precision is None
    assert "reduced_precision" not in {finding.kind for finding in results["rounded"].findings}
