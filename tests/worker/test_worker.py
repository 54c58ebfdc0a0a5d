"""A real worker against a real server."""

import signal
import sys

import pytest

from tests.support.commands import Command, is_running, run_command
from tests.support.programs import wait_until
from tests.support.python_kernels import BUILTIN_JOB, MANIFEST, gemv_sources

CPU = ("--cpu", "--allow-host-code")


def finish(client, job):
    job = client.wait(job.id, timeout_s=120)
    assert job.status == "succeeded", job
    return job


def start_held(server, held):
    client = server.client()
    job = client.submit(held.request)
    return client, job, wait_until(held.child_pid, "the kernel to start", 120)


def test_cancelling_kills_the_child_and_the_next_job_runs(server, start_worker, held):
    start_worker(server, *CPU)
    client, job, child = start_held(server, held)
    client.cancel(job.id)
    wait_until(lambda: not is_running(child), "the child to die")
    finish(client, client.submit(BUILTIN_JOB))
    assert (client.job(job.id).status, client.results(job.id)) == ("cancelled", [])


def test_a_kernel_that_kills_its_process_is_a_result_and_the_next_job_runs(server, start_worker):
    worker = start_worker(server, *CPU, "--testbed", "bench", "--label", "rack=7")
    client = server.client()
    fatal = client.submit({"manifest": MANIFEST, "sources": gemv_sources("os.abort()")})
    job = finish(client, client.submit(BUILTIN_JOB | {"testbeds": ["rack=7"]}))
    assert job.tasks[0].testbed == "bench"
    wait_until((worker.data / "worker-alive").exists, "the file that a health check reads")
    finish(client, fatal)
    faults = {result.kernel: result.fault for result in client.results(fatal.id)}
    assert faults == {"mine": "crash", "numpy": None}


def test_sigterm_finishes_the_task_in_hand_and_takes_no_other(server, start_worker, held):
    worker = start_worker(server, *CPU)
    client, job, _ = start_held(server, held)
    waiting = client.submit(BUILTIN_JOB)
    worker.process.send_signal(signal.SIGTERM)
    worker.wait_for_log("finishing the task in hand")
    held.release()
    assert worker.process.wait(120) == 0
    assert (client.job(job.id).status, client.job(waiting.id).status) == ("succeeded", "queued")


def test_a_second_signal_gives_the_task_back(server, start_worker, held):
    worker = start_worker(server, *CPU)
    client, job, child = start_held(server, held)
    worker.process.send_signal(signal.SIGINT)
    worker.wait_for_log("finishing the task in hand")
    assert worker.stop(signal.SIGINT) == 0
    assert not is_running(child)
    [task] = client.job(job.id).tasks
    assert (task.status, task.attempts) == ("queued", 0)


def test_results_outlive_an_outage_and_the_workers_death(server, start_worker, held):
    worker = start_worker(server, *CPU)
    client, job, _ = start_held(server, held)
    server.stop()
    held.release()
    spooled = wait_until(lambda: next(worker.data.glob("spool/*/*.json"), None), "the spool")
    worker.stop(signal.SIGKILL)
    spooled.with_name("999.json").write_text('{"lease": "cut sho')
    server.start()

    restarted = start_worker(server, *CPU)

    assert finish(client, job).tasks[0].attempts == 1
    assert {result.status for result in client.results(job.id)} == {"ok"}
    assert "started" not in restarted.log()
    wait_until(lambda: not spooled.exists(), "the spool to empty")
    assert len(list(worker.data.glob("spool/*/refused/*"))) == 1


def test_two_workers_on_one_device_take_turns(server, start_worker, held):
    start_worker(server, *CPU, "--label", "which=first")
    client, first, _ = start_held(server, held)
    second = client.submit(BUILTIN_JOB | {"testbeds": ["which=second"]})
    start_worker(server, *CPU, "--label", "which=second").wait_for_log("waiting for another")
    assert client.job(second.id).status == "queued"
    held.release()
    assert finish(client, first).finished_at <= finish(client, second).tasks[0].started_at


def test_jobs_finish_whether_redis_is_down_up_or_frozen(start_server, redis_server, start_worker):
    redis_server.stop()
    server = start_server(broker_url=redis_server.url)
    start_worker(server, *CPU, env={"KERNELWATCH_BROKER_URL": redis_server.url})
    client = server.client()

    def woken_by():
        return finish(client, client.submit(BUILTIN_JOB)).tasks[0].log.splitlines()[0]

    assert "Celery" not in woken_by()
    redis_server.start()
    wait_until(lambda: "Celery, on Redis" in woken_by(), "Celery to connect", 120)
    redis_server.freeze()
    woken_by()


def test_a_worker_says_why_it_takes_no_jobs(server, start_worker, two_cards, tmp_path):
    busy = tmp_path / "busy"
    busy.touch()
    worker = start_worker(server, "--when-idle", env=two_cards | {"CARD_BUSY_FILE": str(busy)})
    client = server.client()
    worker.wait_for_log("TAKING NO JOBS: another process is using the GPU")
    job = client.submit(BUILTIN_JOB)
    assert "another process is using the GPU" in client.job(job.id).waiting_reason

    busy.unlink()

    wait_until(lambda: "another process" not in client.job(job.id).waiting_reason, "the self-test")
    worker.wait_for_log("TAKING NO JOBS: (?!another)")
    assert client.job(job.id).tasks[0].attempts == 0


def test_no_time_is_kept_from_a_task_that_spans_a_change_of_power_mode(server, held, tmp_path):
    mode = tmp_path / "mode"
    mode.write_text("15W")
    switchable = (
        "import pathlib, kernelwatch_worker.devices.discovery as discovery\n"
        f"mode = pathlib.Path({str(mode)!r})\n"
        "discovery.refresh_device = lambda d: "
        "d.model_copy(update={'power_mode': mode.read_text()})\n"
        "from kernelwatch_cli.main import main; main()"
    )
    program, env = [sys.executable, "-c", switchable], server.client_environment()
    with Command(tmp_path, "worker", *CPU, program=program, env=env):
        client, job, _ = start_held(server, held)
        mode.write_text("MAXN")
        held.release()
        assert "power mode changed" in client.wait(job.id, timeout_s=120).error
        assert client.results(job.id) == []
        assert finish(client, client.submit(BUILTIN_JOB)).tasks[0].testbed.endswith("-maxn")


def test_a_worker_of_another_protocol_is_told_so(server, tmp_path):
    future = (
        "import kernelwatch.wire.workers as wire; wire.PROTOCOL += 1\n"
        "from kernelwatch_cli.main import main; main()"
    )
    program, env = [sys.executable, "-c", future], server.client_environment()
    with Command(tmp_path, "worker", "--cpu", program=program, env=env) as worker:
        assert worker.process.wait(120) == 2
        assert "protocol" in worker.log()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--cpu", "--token", "wrong"], "token is wrong"),
        (["--gpu", "99"], "no GPU 99"),
        (["--cpu", "--label", "rack"], "write KEY=VALUE"),
        (["--cpu", "--python", "no-such-python"], "names no program"),
    ],
)
def test_a_mistake_ends_the_worker_with_its_cause(server, arguments, cause):
    done = run_command("worker", *arguments, env=server.client_environment())
    assert done.returncode == 2
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
