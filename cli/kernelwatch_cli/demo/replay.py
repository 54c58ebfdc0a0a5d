"""Play a recording as the worker that made it, so that the server detects and confirms for real."""

import time
import uuid
from datetime import UTC, datetime, timedelta
from importlib.metadata import version

from kernelwatch.client import Client
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.workers import PROTOCOL, Assignment, Claim, Registration, Report
from kernelwatch_cli.demo.recording import RecordedJob, Recording

_WORKER = "recording"
_PAUSE_S = 0.02
_LOG_CHARACTERS = 10_000
_LOG_HEADING = "Replayed from a recording. This is the log that it had then.\n"


def replay(client: Client, recording: Recording) -> None:
    registration = Registration(
        id=_WORKER,
        protocol=PROTOCOL,
        version=version("kernelwatch"),
        host="a recording",
        device=recording.device,
        testbed=recording.testbed,
        allow_host_code=True,
    )
    client.request("POST", "/workers", registration)
    answers = {_key(job.request): job for job in recording.jobs if job.purpose == "confirm"}
    age = datetime.now(UTC) - recording.recorded_at
    for job in recording.jobs:
        if job.purpose == "confirm":
            continue
        own = client.submit(_made_anew(job.request, recording.testbed, age))
        while task := _next_task(client):
            lease, assignment = task
            answer = job if assignment.job_id == own.id else answers.get(_key(assignment.request))
            _answer(client, lease, assignment, answer)
    client.request("DELETE", f"/workers/{_WORKER}")


def _made_anew(request: JobRequest, testbed: str, age: timedelta) -> JobRequest:
    """The server dates each run as it is replayed. Old commits would fall out of its week."""
    commit = request.commit
    if commit and commit.time:
        commit = commit.model_copy(update={"time": commit.time + age})
    return request.model_copy(update={"testbeds": [testbed], "commit": commit})


def _key(request: JobRequest) -> tuple[str, ...]:
    """A suite has no commit, so its confirmations are told apart by what they measure."""
    variants = request.variants().values()
    return tuple(each.commit.sha if each.commit else repr(each.only) for each in variants)


def _next_task(client: Client) -> tuple[str, Assignment] | None:
    """None once the queue is empty and detection has nothing left to ask."""
    while True:
        lease = uuid.uuid4().hex
        reply = client.request("POST", f"/workers/{_WORKER}/claim", Claim(lease=lease))
        if reply.content:
            return lease, Assignment.model_validate_json(reply.content)
        if not any(client.request("GET", "/detection").json().values()):
            return None
        time.sleep(_PAUSE_S)


def _answer(client: Client, lease: str, assignment: Assignment, job: RecordedJob | None) -> None:
    if job is None:
        # Nobody measured this, so the server has to fall back on statistics.
        client.cancel(assignment.job_id)
        return
    report = Report(lease=lease, run=job.run, log=_LOG_HEADING + job.log[-_LOG_CHARACTERS:])
    client.request("POST", f"/tasks/{assignment.task_id}/report", report)
