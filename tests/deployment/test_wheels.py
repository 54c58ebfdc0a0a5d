"""Every install that the docs give resolves to wheels, with nothing to compile."""

import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("extras", "platform", "expected"),
    [
        (["jetpack4"], "aarch64-manylinux_2_17", ["cupy-cuda102==12.", "numpy==1.26."]),
        (["jetpack5"], "aarch64-manylinux_2_31", ["cupy-cuda11x==13."]),
        (["jetpack6"], "aarch64-manylinux_2_35", ["cupy-cuda12x==14.2."]),
        (["jetpack7"], "aarch64-manylinux_2_39", ["cupy-cuda13x==14.2."]),
        (["cuda12"], "x86_64-manylinux_2_28", ["cupy-cuda12x==14.2.", "nvidia-cublas-cu12=="]),
        (["cuda13", "nvcc"], "x86_64-manylinux_2_28", ["nvidia-cublas==", "nvidia-cuda-nvcc=="]),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else value,
)
def test_the_extra_resolves_to_wheels(extras, platform, expected):
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", ROOT / "pyproject.toml"]
    command += ["--only-binary", ":all:", "--python-version", "3.11", "--python-platform", platform]
    command += [f"--extra={extra}" for extra in extras]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert [pin for pin in expected if f"\n{pin}" not in done.stdout] == []
    # A server's cuBLAS would be found before JetPack's, and does not run on a Jetson.
    assert ("nvidia-cublas" in done.stdout) != extras[0].startswith("jetpack")


def test_the_lock_files_satisfy_the_project():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    runtime = project["project"]["dependencies"]
    for name, needs in (
        ("runtime", runtime),
        ("dev", runtime + project["dependency-groups"]["dev"]),
    ):
        lines = (ROOT / f"requirements/{name}.lock").read_text().splitlines()
        locked = dict(line.partition(" ;")[0].split("==") for line in lines)
        for need in map(Requirement, needs):
            version = locked.get(canonicalize_name(need.name))
            assert version is not None, f"{need} is not in {name}.lock: run `make lock`"
            assert version in need.specifier, f"{name}.lock has another {need}: run `make lock`"


def test_the_node_that_make_installs_has_a_wheel_for_jetpack_4():
    [line] = [each for each in (ROOT / "Makefile").read_text().splitlines() if "nodejs" in each]
    *options, requirement = shlex.split(line.rpartition("$(INSTALL)")[2])
    command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--reinstall", *options]
    command += ["--python", sys.executable, "--python-platform", "aarch64-manylinux_2_17"]
    done = subprocess.run([*command, requirement], capture_output=True, text=True)
    assert options == ["--only-binary", ":all:"]
    assert done.returncode == 0, done.stderr
