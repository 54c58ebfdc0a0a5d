"""`kernelwatch serve` and `kernelwatch doctor`."""

import os
import signal
from pathlib import Path

import httpx

from tests.support.commands import Serve, is_running, run_command
from tests.support.programs import free_port, wait_until
from tests.support.python_kernels import BUILTIN_JOB


def test_ctrl_c_stops_everything_and_the_job_runs_at_the_next_start(tmp_path, held):
    with Serve(tmp_path, "--cpu", "--allow-host-code") as served:
        job = served.client.submit(held.request)
        child = wait_until(held.child_pid, "the kernel to start", 120)
        [worker] = served.children()
        assert served.token.encode() not in Path(f"/proc/{worker}/environ").read_bytes()

        assert served.stop(signal.SIGINT) == 0

        assert not is_running(worker)
        assert not is_running(child)
        assert "Traceback" not in served.log()
        assert served.token not in served.log()
    held.release()
    with Serve(tmp_path, "--cpu", "--allow-host-code") as served:
        [task] = served.client.wait(job.id, timeout_s=120).tasks
        assert (task.status, task.attempts) == ("succeeded", 1)


def test_a_dead_worker_is_replaced_and_none_outlives_the_server(tmp_path):
    with Serve(tmp_path, "--cpu") as served:
        [first] = wait_until(served.children, "a worker")
        os.kill(first, signal.SIGKILL)
        job = served.client.submit(BUILTIN_JOB)
        assert served.client.wait(job.id, timeout_s=120).status == "succeeded"
        [second] = served.children()
        served.stop(signal.SIGKILL)
        wait_until(lambda: not is_running(second), "the worker to follow")


def test_the_link_signs_in_and_a_second_server_names_the_port(tmp_path):
    with Serve(tmp_path, "--no-worker") as served:
        code = served.wait_for_log(r"#token=(\S+)")[1]
        with httpx.Client(trust_env=False, headers={"X-Requested-With": "kernelwatch"}) as browser:
            reply = browser.post(f"{served.url}/api/v1/session", json={"token": code})
        assert reply.json()["role"] == "admin"
        assert served.children() == []

        port = served.url.rpartition(":")[2]
        second = run_command("serve", "--no-worker", "--port", port)

        assert second.returncode == 2
        assert f"port {port} is in use" in second.stderr


def test_each_gpu_gets_a_worker_and_a_broken_one_is_not_replaced_by_the_cpu(tmp_path, two_cards):
    with Serve(tmp_path, env=two_cards) as served:
        served.wait_for_log("worker gpu0: TAKING NO JOBS")
        served.wait_for_log("worker gpu1: TAKING NO JOBS")
        names = sorted(testbed["name"] for testbed in served.client.items("/testbeds"))
        assert [name.partition("-")[0] for name in names] == ["h100", "tesla"]


def test_doctor_passes_a_working_machine(server):
    done = run_command("doctor", "--cpu", env=server.client_environment())
    assert done.returncode == 0, done.stdout + done.stderr
    assert "testbed cpu-" in done.stdout
    assert f"{server.url}, with the role admin" in done.stdout


def test_doctor_names_each_broken_part_and_no_secret(two_cards, tmp_path):
    closed = f"127.0.0.1:{free_port()}"
    broken = {
        "KERNELWATCH_SERVER": f"http://{closed}",
        "KERNELWATCH_BROKER_URL": f"redis://:hunter2@{closed}/0",
        "KERNELWATCH_DATABASE_URL": f"postgresql://me:hunter2@{closed}/db",
        "CUDA_VISIBLE_DEVICES": "0",
    }
    done = run_command("doctor", "--report", tmp_path / "report", env=two_cards | broken)
    assert done.returncode == 1
    subjects = {line.split()[1] for line in done.stdout.splitlines() if line.startswith("BROKEN")}
    assert subjects >= {"GPU", "Server", "Redis", "Database"}
    report = (tmp_path / "report").read_text()
    assert "BROKEN Redis" in report
    assert "hunter2" not in done.stdout + done.stderr + report
