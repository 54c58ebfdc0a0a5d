"""The Python that is measured is the project's own, whole, and no installed copy of it."""

import pytest

from kernelwatch.git import current_commit
from kernelwatch_cli.past_variants import PastVariants
from kernelwatch_cli.targets import Choice, variant_of
from tests.support.commands import run_command
from tests.support.measuring import measured
from tests.support.projects import write_project
from tests.support.repositories import Repository

MANIFEST = """
[[kernel]]
name = "mine"
entry = "bench/entry.py:gemv"
operation = "gemv"
args = ["A", "x"]
shapes = [{ m = 64, n = 64 }]
"""
ENTRY = {"bench/entry.py": "from mylib import gemv", "kernelwatch.toml": MANIFEST}


def library(root, factor):
    """It finds its kernel in a way that no reader of imports can follow."""
    finding = 'import importlib\ngemv = importlib.import_module("mylib." + "ops.gemv").gemv'
    return {
        f"{root}/mylib/__init__.py": finding,
        f"{root}/mylib/ops/gemv.py": f"def gemv(A, x): return A @ x * {factor}",
    }


@pytest.fixture
def installed(tmp_path):
    write_project(tmp_path, library("site", 1))
    return {"PYTHONPATH": str(tmp_path / "site")}


@pytest.mark.parametrize("root", ["src", "packages/core/python"])
def test_a_wrong_package_is_not_saved_by_a_right_installed_one(tmp_path, installed, root):
    project = write_project(tmp_path / "project", ENTRY | library(root, 0))
    assert measured(project, "--cpu", env=installed).results[0].status == "incorrect"


def test_a_package_that_python_takes_from_elsewhere_is_refused(tmp_path, installed):
    files = ENTRY | {"src/mylib/gemv.py": "", "src/mylib/other.py": ""}
    result = measured(write_project(tmp_path / "project", files), "--cpu", env=installed).results[0]
    assert result.status == "error"
    assert "site/mylib/" in result.message
    assert "src/mylib" in result.message


def test_a_package_above_the_manifest_is_refused_unless_it_is_meant_to_be_installed(tmp_path):
    repository = Repository(tmp_path)
    repository.write({f"perf/{name}": text for name, text in ENTRY.items()} | library("src", 1))
    done = run_command("check", tmp_path / "perf")
    assert done.returncode == 2
    assert "outside the manifest's folder" in done.stderr

    repository.write({"perf/kernelwatch.toml": MANIFEST + '[python]\ninstalled = ["mylib"]'})
    assert list(variant_of(str(tmp_path / "perf")).sources) == ["bench/entry.py"]


def test_a_commit_sends_the_same_files_as_its_checkout(tmp_path):
    patterns = 'files = ["tables", "configs/**/*.json"]\n[python]\npath = ["extra"]'
    sent = ENTRY | library("src", 1) | {"kernelwatch.toml": MANIFEST + patterns}
    sent |= dict.fromkeys(["tables/a/b.dat", "configs/a.json", "configs/x/b.json"], "1")
    sent |= dict.fromkeys(["extra/plugin.py", "src/mylib/kernel.cu", "src/mylib/tuned.json"], "1")
    left = ["configs/a.txt", "src/other/__init__.py", "src/mylib/__pycache__/a.py", "notes.py"]
    left += ["src/mylib/env/pyvenv.cfg", "src/mylib/env/a.py"]
    folder = tmp_path / "inside"
    write_project(folder, sent | dict.fromkeys(left, "") | {"src/mylib/a.so": b"\0\1"})
    Repository(tmp_path).commit("Add a library")

    today = variant_of(str(folder))

    assert today.sources.keys() == sent.keys() - {"kernelwatch.toml"}
    past = PastVariants(str(folder), Choice()).at(current_commit(folder))
    assert past.sources == today.sources


def test_two_copies_in_the_project_must_be_told_apart(tmp_path):
    write_project(tmp_path, ENTRY | library("old/code", 1) | library("new/code", 1))
    assert "`mylib` is in both new/code and old/code" in run_command("check", tmp_path).stderr
