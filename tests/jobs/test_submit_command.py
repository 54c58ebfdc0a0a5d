import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from kernelwatch import KernelwatchError
from kernelwatch_cli.main import app
from tests.support.commands import run_command
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.stand_in import RUN, StandIn, items, job

WRONG = {"kernel": "[red]mine", "status": "incorrect", "value": None, "unit": "s"}
SKIPPED = WRONG | {"status": "skipped", "message": "too large"}
BASELINE = {"kernel": "cublas", "builtin": True, "status": "ok", "value": 1, "unit": "s"}


def submit(server, *arguments):
    return run_command("submit", *arguments, env=server.client_environment())


@pytest.mark.parametrize(
    ("report", "status", "said"),
    [
        ({"run": RUN}, 0, "1.00 ms"),
        ({"run": RUN | {"results": [WRONG]}}, 1, "[red]mine"),
        ({"run": RUN | {"results": [SKIPPED, BASELINE]}}, 2, "every case was skipped: too large"),
        ({"error": "the GPU is lost\x1b[2J"}, 2, "job 1 failed: the GPU is lost [2J"),
    ],
)
def test_waiting_ends_in_the_results_and_an_exit_status(server, report, status, said):
    worker = StandIn(server, "h100").join()
    with ThreadPoolExecutor() as pool:
        command = pool.submit(submit, server, "gemv", "--shape", "m=8,n=8", "--wait")
        wait_until(lambda: worker.claim() or command.done(), "the job")
        worker.report(**report)
    ended = command.result()
    assert ended.returncode == status, ended.stderr
    assert "On h100" in ended.stdout
    assert said in ended.stdout + ended.stderr


def test_a_manifest_goes_with_its_sources_and_its_commit(server, tmp_path):
    for name, text in {"kernelwatch.toml": MANIFEST, **gemv_sources()}.items():
        (tmp_path / name).write_text(text)
    git = ["git", "-C", tmp_path, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init", "-b", "main"], ["add", "k.py"], ["commit", "-m", "Add gemv"]):
        subprocess.run([*git, *step], check=True, capture_output=True)
    flags = ["--testbed", "arch=sm_87", "--each", "--priority", "high", "--json"]
    queued = json.loads(submit(server, str(tmp_path), *flags).stdout)
    assert (queued["placement"], queued["priority"]) == ("each", "high")
    assert (queued["commit"]["subject"], queued["testbeds"]) == ("Add gemv", ["arch=sm_87"])
    assert server.api.get(f"/jobs/{queued['id']}/request").json()["sources"] == gemv_sources()


def test_a_timeout_says_why_the_job_waits_and_leaves_it_queued(server):
    ended = submit(server, "quick", "--timeout", "0.1")
    assert ended.returncode == 2
    assert "still queued after 0.1 s: no worker has joined" in ended.stderr
    assert job(server, items(server, "/jobs")[0]["id"])["status"] == "queued"


def test_a_waiting_job_can_be_cancelled(server):
    job_id = submit(server, "quick").stdout.strip()
    ended = run_command("cancel", job_id, env=server.client_environment())
    assert (ended.returncode, ended.stdout) == (0, f"Job {job_id} is cancelled.\n")
    assert job(server, job_id)["status"] == "cancelled"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "quick", "--project", ""], "--project: "),
        (["run", "quick", "--cpu", "--testbed", " "], "--testbed: "),
        (["run", "quick", "--cpu", "--python", "'"], "--python: "),
        (["run", "tiling", "--cpu", "--save"], "no server is running here"),
        (["submit", "quick", "--priority", "urgent"], "--priority: "),
        (["submit", "gemv", "--kernel", ""], "--kernel: "),
        (["submit", "gemv", "--against", ""], "--against is empty"),
        (["submit", "gemv", "--markdown"], "need --against"),
        (["submit"], "draft one with `kernelwatch init"),
    ],
)
def test_a_bad_flag_is_named_before_anything_is_done(arguments, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(KernelwatchError, match=said):
        CliRunner().invoke(app, arguments, catch_exceptions=False)
