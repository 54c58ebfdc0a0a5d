"""A job that is too large for one task."""

from kernelwatch import JobRequest
from kernelwatch.wire.requests import Part
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.supervisor import measure
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.stand_in import StandIn, job

LARGE = {
    "manifest": MANIFEST.replace("m = 256", f"m = {[*range(1, 1002)]}"),
    "sources": gemv_sources(),
}


def test_workers_share_its_parts_and_it_ends_with_the_last(server):
    job_id = server.api.post("/jobs", json=LARGE).raise_for_status().json()["id"]
    workers = [StandIn(server, name, allow_host_code=True).join() for name in "ab"]
    parts = []
    while (worker := workers[len(parts) % 2]).claim():
        assert job(server, job_id)["status"] == "running"
        parts.append(worker.assignment["part"])
        worker.report()

    assert parts == [{"index": index, "count": 5} for index in range(5)]
    assert job(server, job_id)["status"] == "succeeded"


def test_a_worker_measures_only_its_part():
    part = Part(index=2, count=1001)
    outcome = measure(JobRequest(**LARGE), choose_device(None, True), testbed="a", part=part)
    assert {(each.params["m"], each.status) for each in outcome.run.results} == {(3, "ok")}
