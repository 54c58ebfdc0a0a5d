"""Installed outside the checkout, Kernelwatch has all that it needs."""

import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest

from tests.end_to_end.slowdown import measure
from tests.support.commands import Serve
from tests.support.python_kernels import BUILTIN_JOB

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv", "--quiet")

pytestmark = pytest.mark.timeout(900)


def _run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a repository of its own, so that what is not yet committed is tested."""
    copy = tmp_path / "repository"
    listing = _run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listing.split("\0"):
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    settings = ["user.name=Test", "user.email=test@example.invalid", "commit.gpgsign=false"]
    git = ["git", *(word for setting in settings for word in ("-c", setting))]
    for step in (["init", "-q"], ["add", "."], ["commit", "-q", "--no-verify", "-m", "Copy"]):
        _run(*git, *step, cwd=copy)
    return copy


@contextmanager
def _installed_and_measuring(requirement, folder):
    """An HTTP client of the installed server, once that has run a job."""
    venv = folder / "venv"
    _run(*UV, "venv", "--python", sys.executable, venv)
    lock = ROOT / "requirements/runtime.lock"
    _run(*UV, "pip", "install", "--python", venv, "--constraint", lock, requirement)
    program = [venv / "bin/kernelwatch"]
    with Serve(folder / "home", "--cpu", program=program, env={"PYTHONPATH": ""}) as served:
        _, results = measure(served.client, BUILTIN_JOB)
        assert {result.kernel for result in results} == {"numpy", "tuned"}
        with httpx.Client(base_url=served.url, trust_env=False) as browser:
            yield browser


def test_a_wheel_built_from_the_sdist_runs_a_job_and_serves_the_dashboard(repository, tmp_path):
    _run(*UV, "build", "--python", sys.executable, "--out-dir", tmp_path / "dist", repository)
    [wheel] = tmp_path.glob("dist/*.whl")
    kernels = repository / "kernels"
    sources = {str(path.relative_to(kernels)) for path in kernels.rglob("*.*") if path.is_file()}
    assert any(name.endswith(".cuh") for name in sources)
    assert sources <= set(zipfile.ZipFile(wheel).namelist())
    shutil.rmtree(repository)

    with _installed_and_measuring(wheel, tmp_path) as browser:
        page = browser.get("/", headers={"Accept": "text/html"}).raise_for_status().text
        script = re.search(r'type="module"[^>]* src="([^"]+)"', page)[1]
        assert "javascript" in browser.get(script).raise_for_status().headers["content-type"]


def test_an_install_from_git_without_the_dashboard_runs_a_job(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("KERNELWATCH_SKIP_UI", "1")
    from_git = f"kernelwatch @ git+{repository.as_uri()}"

    with _installed_and_measuring(from_git, tmp_path) as browser:
        assert 'type="module"' not in browser.get("/", headers={"Accept": "text/html"}).text
