"""A card whose clock is held down, from the worker's side."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from kernelwatch.wire.devices import Device
from kernelwatch_worker.ceilings.cache import ceilings_of
from kernelwatch_worker.measuring.host import Host
from tests.alerts.watching import add_channel
from tests.support.commands import Command, run_command
from tests.support.programs import wait_until
from tests.support.python_kernels import BUILTIN_JOB
from tests.support.receivers import HttpReceiver


@pytest.fixture
def clocks(tmp_path):
    return tmp_path / "clocks"


@pytest.fixture
def python(clocks):
    return [sys.executable, str(Path(__file__).with_name("capped_child.py")), str(clocks)]


def run_gemv(python, *flags):
    on_cpu = ("--cpu", "--python", shlex.join(python))
    return run_command("run", "gemv", "--shape", "m=64,n=64", *on_cpu, *flags)


def test_a_dip_that_ends_with_the_load_is_fit_and_one_that_stays_is_not(clocks, python, tmp_path):
    clocks.write_text("900 900 1980")
    done = run_gemv(python, "--json")
    dipped = json.loads(done.stdout)["results"][0]
    assert (done.returncode, dipped["findings"][0]["kind"]) == (0, "throttled")

    clocks.write_text("900")
    done = run_gemv(python, "--json")
    run = json.loads(done.stdout)
    held = run["results"][0]
    assert (done.returncode, [each["kind"] for each in held["findings"]]) == (2, ["unfit"])
    assert (run["ceilings"], held["vs_baseline"], held["rates"]) == (None, None, None)

    before, after = tmp_path / "before.json", tmp_path / "after.json"
    before.write_text(json.dumps(run | {"results": [dipped | {"value": 1.0}]}))
    after.write_text(done.stdout)
    compared = run_command("compare", str(before), str(after))
    assert (compared.returncode, "unfit to measure" in compared.stdout) == (2, True)


def test_the_terminal_says_so_first_and_in_each_row(clocks, python):
    clocks.write_text("345")
    lines = run_gemv(python).stdout.splitlines()
    assert "unfit to measure, throttled to 345 of 1,980 MHz (power cap)" in lines[2]
    assert ["numpy", "unfit"] in [line.split()[:2] for line in lines]


@pytest.mark.parametrize("readings", ["345", "1980 1980" + " 345" * 100])
def test_no_ceilings_come_from_a_card_that_is_unfit_before_or_after(clocks, python, readings):
    clocks.write_text(readings)
    device, log = Device(backend="cpu", model="any", uuid=str(clocks)), []
    assert ceilings_of(Host(device, python, log.append), {}) is None
    assert "unfit to measure" in log[-1]


@pytest.mark.parametrize(("clock", "processes", "status"), [(345, 1, 2), (1400, 1, 0), (345, 0, 0)])
def test_a_program_is_unfit_if_the_card_it_used_never_rose(two_cards, clock, processes, status):
    capped = {"CARD_CLOCK": str(clock), "CARD_REASONS": "4", "CARD_PROCESSES": str(processes)}
    done = run_command(
        "run", "--gpu", "0", "--repeats", "1", "--", "sleep", "1", env=two_cards | capped
    )
    assert (done.returncode, "unfit" in done.stdout) == (status, status == 2), done.stderr


def test_the_job_waits_until_the_card_recovers_and_people_are_told(
    start_server, clocks, python, tmp_path
):
    impatient = (
        "import kernelwatch_worker.health as health; health._RETEST_S = 0.5\n"
        "from kernelwatch_cli.main import main; main()"
    )
    server = start_server(lease_seconds=8)
    client, program = server.client(), [sys.executable, "-c", impatient]
    flags = ("--cpu", "--python", shlex.join(python))
    clocks.write_text("345")
    with (
        HttpReceiver() as hook,
        Command(tmp_path, "worker", *flags, program=program, env=server.client_environment()),
    ):
        add_channel(server, hook.url)
        job = client.submit(BUILTIN_JOB)
        wait_until(lambda: "unfit" in (client.job(job.id).waiting_reason or ""), "the wait", 120)
        wait_until(lambda: hook.alerts("testbed.unfit"), "the alert")
        assert client.job(job.id).tasks[0].attempts == 1

        clocks.with_suffix(".new").write_text("1980")
        clocks.with_suffix(".new").replace(clocks)
        job = client.wait(job.id, timeout_s=120)
        assert (job.status, job.tasks[0].attempts) == ("succeeded", 2)
        excluded = {each.run_id: bool(each.excluded) for each in client.results(job.id)}
        assert list(excluded.values()) == [True, False]
        assert len(hook.alerts("testbed.unfit")) == 1
