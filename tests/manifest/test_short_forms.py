"""Lists, tags and short kernel tables, and a job that is too large for one task."""

import pytest

from kernelwatch import JobRequest
from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.requests import Part
from kernelwatch_kernels.hardware import TYPICAL
from kernelwatch_kernels.planning import part_of, plan, requirements
from tests.support.commands import run_command
from tests.support.projects import write_project

SOURCES = {"b.py": "def make(n, causal): ...\ndef f(x): ..."}
OPERATION = '[operations.{name}]\ninputs = "b.py:make"\nkernels.mine = "b.py:f"\n{more}\n'


def planned(manifest, **choices):
    return plan(JobRequest(manifest=manifest, sources=SOURCES, **choices), TYPICAL["cuda"])


def test_lists_multiply_cases():
    more = 'shapes = [{ n = [1, 2], causal = [true, false], how = "sum" }, { n = 3 }]'
    params = [case.problem.params for case in planned(OPERATION.format(name="a", more=more))]
    assert params == [
        *({"n": n, "causal": causal, "how": "sum"} for n in (1, 2) for causal in (True, False)),
        {"n": 3},
    ]


def test_a_tag_or_an_operations_name_chooses_kernels():
    manifest = "".join(
        OPERATION.format(name=name, more=f"tags = {tags}")
        for name, tags in {"a": ["norm"], "b": ["norm", "slow"], "c": []}.items()
    )
    for tags, wanted in ((["norm"], "ab"), (["slow", "c"], "bc")):
        assert "".join(c.problem.operation.name for c in planned(manifest, tags=tags)) == wanted
    with pytest.raises(InvalidInputError, match="did you mean 'norm'"):
        planned(manifest, tags=["nrom"])


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("shapes = [{ n = [] }]", "the list for `n` is empty"),
        ("shapes = [{ n = [[1]] }]", "must be one finite number"),
        (f"shapes = [{{ a = {[*range(200)]}, b = {[*range(200)]} }}]", "over 10,000 cases"),
        ('kernels.other = { entry = "b.py:f", clobers = "x" }', "a.kernels.other: unknown key"),
        ('baseline = "reference"', "a `reference` function"),
        ('passes = ["sideways"]', "a.passes"),
    ],
)
def test_a_mistake_is_named_where_it_was_written(more, words):
    with pytest.raises(InvalidInputError, match=words):
        planned(OPERATION.format(name="a", more=more))


def test_300_kernels_at_20_shapes_are_split_into_parts_that_cover_each_case_once():
    more = f"shapes = [{{ n = {[*range(20)]} }}]"
    manifest = "".join(OPERATION.format(name=f"op{n}", more=more) for n in range(300))
    count = requirements(JobRequest(manifest=manifest, sources=SOURCES)).parts
    cases = planned(manifest)

    parts = [part_of(cases, Part(index=index, count=count)) for index in range(count)]

    assert [len(part) for part in parts] == [500] * 12
    assert [case for part in parts for case in part] == cases


@pytest.mark.parametrize(
    "text",
    [
        "import torch\ndef make_norm(rows, causal, device):\n"
        "    return {'x': torch.randn(rows, requires_grad=True)}\n"
        "def norm_ref(x): ...\ndef fast_norm(x): ...",
        "import triton\n@triton.jit\ndef _k(x): ...\n"
        "def fast_norm(x, out, eps: float): ...\ndef norm_ref(x): ...",
    ],
)
def test_init_drafts_a_valid_manifest_from_a_python_file(tmp_path, text):
    manifest = write_project(tmp_path, {"b.py": text}) / "kernelwatch.toml"
    assert "Drafted 1 kernel" in run_command("init", tmp_path / "b.py", "--output", manifest).stdout
    assert 'reference = "b.py:norm_ref"' in manifest.read_text()
    assert "fast_norm: " in run_command("check", tmp_path).stdout
    assert "already" in run_command("init", tmp_path / "b.py", "--output", manifest).stderr


def test_init_names_an_operation_for_its_file_and_gives_each_kernel_its_own_setup(tmp_path):
    text = """
import torch
def make(n): return {"x": torch.randn(n), "q": torch.randn(n)}
def pack_one(q): return {"packed": q, "zeros": q}
def pack_other(q): return {"packed": q}
def first(x, packed, zeros): ...
def second(x, packed): ...
"""
    manifest = write_project(tmp_path, {"int4.py": text}) / "kernelwatch.toml"
    run_command("init", tmp_path / "int4.py", "--output", manifest)
    drafted = manifest.read_text()
    assert "[operations.int4]" in drafted
    assert ':first", setup = "int4.py:pack_one" }  # check' in drafted
    assert ':second", setup = "int4.py:pack_other" }  # check' in drafted
