"""What becomes of a report that cannot simply be written and sent."""

import json

import pytest
from sqlalchemy import text

from kernelwatch.wire.results import MAX_SAMPLES, Result
from kernelwatch.wire.runs import Run
from kernelwatch.wire.workers import Report
from kernelwatch_worker.devices.discovery import cpu_device
from kernelwatch_worker.options import WorkerOptions
from kernelwatch_worker.spool import Spool
from kernelwatch_worker.worker_api import WorkerApi
from tests.support.python_kernels import BUILTIN_JOB


@pytest.fixture
def client(start_server):
    return start_server(max_body_mb=1).client()


def spooled(client, data, samples=()):
    """A job that has been claimed, and a spool that holds its report."""
    job = client.submit(BUILTIN_JOB)
    worker_api = WorkerApi(client, WorkerOptions(device=cpu_device(), data=data))
    worker_api.register(cpu_device(), None)
    lease, assignment = worker_api.claim()
    result = Result(kernel="tuned", value=1, unit="s", samples=samples)
    report = Report(lease=lease, run=Run(testbed="cpu", results=[result]))
    spool = Spool(client, data, "owner")
    spool.put(json.loads(assignment)["task_id"], report)
    return job, spool


def test_results_that_are_refused_are_kept_and_the_job_says_why(client, tmp_path):
    job, spool = spooled(client, tmp_path, samples=[1 / 3] * MAX_SAMPLES)
    spool.deliver()
    assert "the server refused the results" in client.job(job.id).error
    [kept] = tmp_path.glob("spool/*/refused/*")
    assert len(Report.model_validate_json(kept.read_bytes()).run.results[0].samples) == MAX_SAMPLES


def test_results_that_conflict_with_what_is_stored_fail_the_job_at_once(server, tmp_path):
    with server.database.writing() as session:
        refuse = "CREATE TRIGGER no BEFORE INSERT ON runs BEGIN SELECT RAISE(ABORT, 'no'); END"
        session.execute(text(refuse))
    job, spool = spooled(server.client(), tmp_path)
    spool.deliver()
    assert "the server refused the results: this conflicts" in server.client().job(job.id).error


def test_the_report_of_a_cancelled_job_holds_up_nothing(client, tmp_path):
    job, spool = spooled(client, tmp_path)
    client.cancel(job.id)
    spool.deliver()
    assert Spool(client, tmp_path, "owner").is_empty
    assert client.results(job.id) == []


def test_a_report_is_delivered_though_the_disk_cannot_be_written(client, tmp_path):
    (tmp_path / "spool").write_text("a file, where the folder should be")
    job, spool = spooled(client, tmp_path)
    spool.deliver()
    assert client.job(job.id).status == "succeeded"
