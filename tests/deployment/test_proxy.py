"""Behind real nginx, set up well and badly."""

import json
import ssl

import httpx
import pytest

from kernelwatch import Client, RefusedError
from kernelwatch.wire.results import MAX_SAMPLES, Result
from kernelwatch.wire.runs import Run
from kernelwatch.wire.workers import Report
from kernelwatch_worker.devices.discovery import cpu_device
from kernelwatch_worker.options import WorkerOptions
from kernelwatch_worker.spool import Spool
from kernelwatch_worker.worker_api import WorkerApi
from tests.support.nginx import Nginx
from tests.support.python_kernels import BUILTIN_JOB

PASS = "proxy_pass http://127.0.0.1:8000/;"
DEFAULT_BODY_LIMIT = {"client_max_body_size 0;": ""}
KEEPING_THE_PATH = {PASS: "proxy_pass http://127.0.0.1:8000;"}
MISTAKES = {
    "nginx's own limit of 1 MB": DEFAULT_BODY_LIMIT,
    "a sign-in page": {PASS: f"{PASS} return 200 'Welcome';"},
    "a wrong upstream path": {PASS: "proxy_pass http://127.0.0.1:8000/elsewhere/;"},
    **{str(code): {PASS: f"{PASS} return {code};"} for code in (403, 404, 409, 500)},
}


@pytest.fixture
def proxy(tmp_path, monkeypatch):
    with Nginx(tmp_path, "/perf/kernels") as proxy:
        monkeypatch.setattr(httpx, "Client", trusting(proxy.certificate))
        yield proxy


def trusting(certificate):
    class TrustingClient(httpx.Client):
        def __init__(self, **options):
            context = ssl.create_default_context(cafile=certificate)
            super().__init__(**options | {"verify": context, "trust_env": False})

    return TrustingClient


@pytest.fixture
def server(start_server, proxy):
    server = start_server(public_url=proxy.url)
    proxy.start(server)
    return server


@pytest.fixture
def measured(server, proxy, tmp_path):
    """A job, and the spool of a worker behind the proxy that holds its report of over 1 MB."""
    job = server.client().submit(BUILTIN_JOB)
    with Client(proxy.url, server.new_token("worker"), retry_s=0) as client:
        worker_api = WorkerApi(client, WorkerOptions(device=cpu_device(), data=tmp_path))
        worker_api.register(cpu_device(), None)
        lease, assignment = worker_api.claim()
        result = Result(kernel="tuned", value=1, unit="s", samples=[1 / 3] * MAX_SAMPLES)
        spool = Spool(client, tmp_path, "owner")
        report = Report(lease=lease, run=Run(testbed="cpu", results=[result]))
        spool.put(json.loads(assignment)["task_id"], report)
        yield job, spool


def test_a_report_outlasts_every_mistake_of_the_proxy(server, proxy, measured):
    job, spool = measured
    for mistake, edits in MISTAKES.items():
        proxy.start(server, edits)
        for _ in range(6):
            with pytest.raises(RefusedError):
                spool.deliver()
        assert server.client().job(job.id).status == "running", mistake

    proxy.start(server)
    spool.deliver()
    assert server.client().job(job.id).status == "succeeded"
    assert len(server.client().results(job.id)) == 1


def test_a_job_says_that_the_proxy_holds_its_report_and_can_be_cancelled(server, proxy, measured):
    job, spool = measured
    proxy.start(server, DEFAULT_BODY_LIMIT)
    with pytest.raises(RefusedError):
        spool.deliver()
    assert "client_max_body_size" in server.client().job(job.id).tasks[0].log

    server.client().cancel(job.id)
    spool.deliver()
    assert spool.is_empty


def test_a_proxy_that_forbids_a_worker_does_not_end_it(server, proxy, tmp_path):
    proxy.start(server, MISTAKES["403"])
    with Client(proxy.url, server.token, retry_s=0) as client, pytest.raises(RefusedError):
        WorkerApi(client, WorkerOptions(device=cpu_device(), data=tmp_path)).register(
            cpu_device(), None
        )


@pytest.mark.parametrize("edits", [{}, KEEPING_THE_PATH], ids=["path taken off", "path kept"])
def test_the_api_works_under_a_sub_path_and_needs_a_token(server, proxy, edits):
    proxy.start(server, edits)
    with httpx.Client(base_url=proxy.url, headers={"Origin": proxy.origin}, timeout=60) as visitor:
        assert visitor.get("/api/v1/series").status_code == 401
        cookie = visitor.post("/api/v1/session", json={"token": server.token}).headers["set-cookie"]
        assert {"Path=/perf/kernels", "Secure"} <= set(cookie.split("; "))

        queued = visitor.post("/api/v1/jobs", json=BUILTIN_JOB, headers={"X-Requested-With": "a"})
        assert visitor.get(proxy.origin + queued.headers["location"]).json()["status"] == "queued"
        assert visitor.get("/openapi.json").json()["servers"] == [{"url": "/perf/kernels"}]

        visitor.delete("/api/v1/session").raise_for_status()
        assert not visitor.cookies
