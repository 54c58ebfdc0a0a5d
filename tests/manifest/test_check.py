"""`kernelwatch check` finds a Python function that is not there, without running the file."""

import shutil

import pytest
from typer.testing import CliRunner

from kernelwatch_cli.main import app
from tests.support.measuring import EXAMPLES


def check(folder):
    return CliRunner().invoke(app, ["check", str(folder)])


@pytest.mark.parametrize(
    "example", sorted(EXAMPLES.glob("*/*.toml")), ids=lambda path: path.parent.name
)
def test_every_example_is_valid(example):
    assert check(example).exit_code == 0


@pytest.mark.parametrize(
    ("reference", "status", "said"),
    [
        ("def rms_norm(x): ...", 1, "unknown function 'rmsnorm'; did you mean 'rms_norm'?"),
        ("def outer():\n    def rmsnorm(x): ...", 1, "unknown function 'rmsnorm'"),
        ("\ndef rmsnorm(x:\n", 1, "reference.py:2: '(' was never closed"),
        ("raise SystemExit(7)\nfrom lab import norm as rmsnorm", 0, "is valid."),
        ("if True:\n    rmsnorm = lambda x: x", 0, "is valid."),
        ("from lab import *", 0, "is valid."),
    ],
)
def test_a_reference_must_be_defined(tmp_path, reference, status, said):
    folder = shutil.copytree(EXAMPLES / "cuda", tmp_path / "cuda")
    (folder / "reference.py").write_text(reference)
    done = check(folder)
    assert (done.exit_code, said in done.stdout) == (status, True), done.stdout


def test_a_python_kernel_must_be_defined(tmp_path):
    folder = shutil.copytree(EXAMPLES / "triton", tmp_path / "triton")
    (folder / "softmax.py").write_text("import torch\ndef softmax(x, out): ...")
    assert "softmax/torch: 1 case\n  softmax.py: unknown function" in check(folder).stdout


def test_every_set_of_a_programs_shapes_is_checked(tmp_path):
    sets = "shapes.default = [{ n = 1 }]\nshapes.large = [{ m = 2 }]"
    (tmp_path / "kernelwatch.toml").write_text(
        f'[[program]]\nname="p"\ncommand="./p {{n}}"\n{sets}'
    )
    assert "one of them has no 'n'" in str(check(tmp_path).exception)
