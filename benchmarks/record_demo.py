"""Record the history that `kernelwatch demo` shows, on this machine's first GPU.

    python -m benchmarks.record_demo recording.json.xz

It commits each revision of the example kernel to a scratch git repository and measures it, then
runs the built-in suites. A run that is cut short still writes what it has.
"""

import argparse
import signal
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path

from kernelwatch import Client
from kernelwatch.git import current_commit
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Run
from kernelwatch_cli.demo.recording import RecordedJob, Recording
from tests.support.commands import Serve
from tests.support.programs import wait_until

SUITES = ["tiling", "coalescing", "tall-gemv", "pivot-row", "padding", "quick"]
MANIFEST, REVISIONS = "kernelwatch.toml", "revisions.toml"
JOB_TIMEOUT_S = 120


def revisions(example: Path, repository: Path) -> Iterator[JobRequest]:
    """Commits the example and each edit of it in turn, and yields the job for that commit."""

    def git(*arguments: str) -> None:
        identity = ["-c", "user.name=Kernelwatch", "-c", "user.email=demo@example.invalid"]
        subprocess.run(["git", "-C", repository, *identity, *arguments], check=True)

    files = {path.name: path.read_text() for path in example.iterdir() if path.is_file()}
    later = tomllib.loads(files.pop(REVISIONS))["revision"]
    repository.mkdir()
    git("init", "--quiet", "--initial-branch", "main")
    for revision in [{"subject": "Add a first kernel", "edits": []}, *later]:
        for old, new in revision["edits"]:
            assert any(old in text for text in files.values()), f"nothing holds {old!r}"
            files = {name: text.replace(old, new) for name, text in files.items()}
        for name, text in files.items():
            (repository / name).write_text(text)
        git("add", ".")
        git("commit", "--quiet", "--no-gpg-sign", "--message", revision["subject"])
        yield JobRequest(
            project="example",
            manifest=files[MANIFEST],
            sources={name: text for name, text in files.items() if name != MANIFEST},
            commit=current_commit(repository),
        )


def measure(client: Client, request: JobRequest) -> None:
    started = time.monotonic()
    job = client.wait(client.submit(request).id, timeout_s=JOB_TIMEOUT_S)
    wait_until(lambda: not any(client.request("GET", "/detection").json().values()), "detection")
    name = request.commit.subject if request.commit else request.suite
    print(f"{time.monotonic() - started:5.1f} s  {job.status}  {name}", flush=True)
    assert job.status == "succeeded", job.error
    for result in client.results(job.id):
        if result.status in ("incorrect", "error"):
            print(f"         {result.kernel} is {result.status}: {result.message}", flush=True)
            assert result.builtin, "the example kernel has to work"


def recorded_job(client: Client, job_id: int) -> RecordedJob:
    job = client.job(job_id)
    [task] = job.tasks
    run = client.request("GET", f"/runs/{task.run_id}").json()
    return RecordedJob(
        purpose=job.purpose,
        request=client.request("GET", f"/jobs/{job_id}/request").json(),
        run=Run.model_validate(run | {"results": list(client.items(f"/jobs/{job_id}/results"))}),
        log=task.log,
    )


def save(client: Client, output: Path) -> None:
    job_ids = sorted(job["id"] for job in client.items("/jobs", status="succeeded"))
    testbed = next(client.items("/testbeds"))
    recording = Recording(
        recorded_at=datetime.now(UTC),
        testbed=testbed["name"],
        device=testbed["workers"][0]["device"],
        jobs=[recorded_job(client, job_id) for job_id in job_ids],
    )
    recording.write(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--example", type=Path, default=Path(__file__).with_name("demo"))
    parser.add_argument("--suites", nargs="*", default=SUITES)
    parser.add_argument(
        "--diagnose", nargs="*", default=["coalescing"], help="suites to profile too"
    )
    parser.add_argument("--seconds", type=float, default=600, help="start no job after this long")
    parser.add_argument("--cpu", action="store_true", help="for an example written in Python")
    options = parser.parse_args()
    flags = ["--cpu", "--allow-host-code"] if options.cpu else []
    stop_at = time.monotonic() + options.seconds
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as scratch, Serve(Path(scratch), *flags) as served:
        client = served.client
        suites = (
            JobRequest(suite=name, diagnose=name in options.diagnose) for name in options.suites
        )
        try:
            for request in chain(revisions(options.example, Path(scratch) / "repository"), suites):
                if time.monotonic() > stop_at:
                    print("Out of time: the rest is left out.")
                    break
                measure(client, request)
        finally:
            save(client, options.output)
        for regression in client.items("/regressions"):
            print(f"{regression['state']}, cause {regression['cause']}: {regression['title']}")
        served.stop()
    print(f"{options.output.stat().st_size:,} bytes in {options.output}")


if __name__ == "__main__":
    main()
