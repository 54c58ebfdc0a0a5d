"""Record the history that `kernelwatch demo` shows, on this machine's first GPU.

    python -m benchmarks.record_demo recording.json.xz

It measures each commit of a traced model and of an example kernel, and then each built-in suite
five times, until its time is up. The model needs PyTorch, Triton and g++. A run that is cut
short still writes what it has. It exits 1 if the recording is not fit to ship, and says why.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

from benchmarks.demo.commits import Version, commit, versions_of
from kernelwatch import Client
from kernelwatch.errors import KernelwatchError
from kernelwatch.wire.programs import GPU_TIME
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.runs import Run
from kernelwatch_cli.demo.recording import RecordedJob, Recording
from tests.support.commands import Serve

EXAMPLES = [Path(__file__).with_name("demo") / name for name in ("model", "kernel")]
# On an H200 the examples take about 390 s, and leave time for the first few of these.
SUITES = ["coalescing", "tiling", "tall-gemv", "pivot-row", "padding"]
PROJECT, MANIFEST = "example", "kernelwatch.toml"
POINTS = 5
# For starting this script, writing the file and stopping the server.
SPARE_S = 15


def measure(client: Client, request: JobRequest, stop_at: float) -> list[str]:
    """Waits for any confirmation too, and returns what went wrong."""
    started = time.monotonic()
    name = request.commit.subject if request.commit else request.suite
    job_id = client.submit(request).id
    while client.job(job_id).finished_at is None or any(
        client.request("GET", "/detection").json().values()
    ):
        if time.monotonic() > stop_at:
            raise TimeoutError(name)
        time.sleep(0.05)
    job = client.job(job_id)
    print(f"{time.monotonic() - started:5.1f} s  {job.status}  {name}", flush=True)
    if job.status != "succeeded":
        return [f"{name}: {job.error}"]
    return [
        f"{name}: {each.kernel} is {each.status}: {each.message}"
        for each in client.results(job_id)
        if (each.status in ("incorrect", "error") and not each.builtin)
        or (each.kernel, each.status) == (GPU_TIME, "skipped")
    ]


def commit_jobs(repository: Path, folder: str, versions: list[Version]) -> Iterator[JobRequest]:
    for subject, files, runs in versions:
        request = JobRequest(
            project=PROJECT,
            manifest=files[MANIFEST],
            sources={name: text for name, text in files.items() if name != MANIFEST},
            commit=commit(repository, folder, subject, files),
        )
        yield from [request] * runs


def suite_jobs(suites: list[str], diagnosed: list[str]) -> Iterator[JobRequest]:
    for name, number in product(suites, range(POINTS)):
        yield JobRequest(project=PROJECT, suite=name, diagnose=number == 0 and name in diagnosed)


def measure_all(
    client: Client, stories: list[Iterator[JobRequest]], stop_at: float
) -> Iterator[str]:
    """Yields what went wrong. That ends one story, and leaves its time to the others."""
    try:
        for requests in stories:
            for request in requests:
                if faults := measure(client, request, stop_at):
                    print(*(f"fault: {fault}" for fault in faults), sep="\n", flush=True)
                    yield from faults
                    break
    except TimeoutError as error:
        print(f"The time was up during {error}.")
        if requests is not stories[-1]:
            yield "not every example was measured"
    except (KernelwatchError, KeyboardInterrupt) as error:
        yield f"cut short by {error!r}"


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
    """A suite that the time cut short is left out, so that every series has a history."""
    job_ids = sorted(job["id"] for job in client.items("/jobs", status="succeeded"))
    jobs = [recorded_job(client, job_id) for job_id in job_ids]
    # The first run meets a cold machine, and all later ones would read as a gain.
    if len(jobs) > 1 and jobs[0].request == jobs[1].request:
        del jobs[0]
    runs = Counter(job.request.suite for job in jobs if job.purpose == "track")
    whole = [name for name, count in runs.items() if name and count == POINTS]
    print(f"Suites in the recording: {', '.join(whole) or 'none'}")
    testbed = next(client.items("/testbeds"))
    recording = Recording(
        recorded_at=datetime.now(UTC),
        testbed=testbed["name"],
        device=testbed["workers"][0]["device"],
        jobs=[job for job in jobs if job.request.suite in (None, *whole)],
    )
    recording.write(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("output", type=Path)
    parser.add_argument("--examples", type=Path, nargs="*", default=EXAMPLES)
    parser.add_argument("--suites", nargs="*", default=SUITES)
    parser.add_argument("--diagnose", nargs="*", default=["coalescing"], help="suites to profile")
    parser.add_argument("--seconds", type=float, default=600, help="it has ended by then")
    parser.add_argument("--cpu", action="store_true", help="for examples that need no GPU")
    options = parser.parse_args()
    stop_at = time.monotonic() + options.seconds - SPARE_S
    examples = {example.name: versions_of(example) for example in options.examples}
    options.output.parent.mkdir(parents=True, exist_ok=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    flags = ["--allow-host-code", *["--cpu"] * options.cpu]
    # So that the model's `python` is this one.
    env = {"PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])}
    with tempfile.TemporaryDirectory() as scratch, Serve(Path(scratch), *flags, env=env) as served:
        client, repository = served.client, Path(scratch) / "repository"
        stories = [commit_jobs(repository, *example) for example in examples.items()]
        stories.append(suite_jobs(options.suites, options.diagnose))
        faults = list(measure_all(client, stories, stop_at))
        save(client, options.output)
        for regression in client.items("/regressions"):
            print(f"{regression['state']}, cause {regression['cause']}: {regression['title']}")
        for job in client.items("/jobs"):
            if job["finished_at"] is None:
                client.cancel(job["id"])
        served.stop()
    print(f"{options.output.stat().st_size:,} bytes in {options.output}")
    sys.exit("\n".join(["Not fit to ship:", *faults]) if faults else 0)


if __name__ == "__main__":
    main()
