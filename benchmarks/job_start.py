"""How soon an idle worker starts a job, and how soon a small job's results are stored.

    python -m benchmarks.job_start [--round-trip]

The worker is a real one, on this machine's GPU or else its CPU. Both times count from just before
the request is sent. The peer is the worker's own fallback, which asks at intervals while Redis is
down.
"""

import argparse
import itertools
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import httpx

from tests.support.commands import Serve
from tests.support.python_kernels import BUILTIN_JOB
from tests.support.redis_server import RedisServer
from tests.support.stand_in import StandIn, submit

ONE_CASE = {"operation": "gemv", "shapes": [{"m": 4096, "n": 4096}]}
SETTLE_S = 0.3
FLEET = 100
BEAT_S = 2.0


def time_job(served: Serve, request: dict) -> tuple[float, float]:
    """The seconds until the worker's claim, and until the results have been read back."""
    time.sleep(SETTLE_S)
    # Or a noisy result would be measured again, and the worker would not be idle.
    request = request | {"backfill": True}
    sent_at = datetime.now(UTC)
    job = served.client.wait(served.client.submit(request).id, timeout_s=300)
    results = served.client.results(job.id)
    read_at = datetime.now(UTC)
    assert results, job.error
    assert all(result.status in ("ok", "skipped") for result in results), results
    return (job.tasks[0].started_at - sent_at).total_seconds(), (read_at - sent_at).total_seconds()


def report_starts(name: str, served: Serve, jobs: int) -> None:
    time_job(served, BUILTIN_JOB)  # It waits for the worker to start.
    waits_ms = [1000 * time_job(served, BUILTIN_JOB)[0] for _ in range(jobs)]
    print(
        f"Start, {name:20}  median {statistics.median(waits_ms):4.0f} ms,"
        f" worst of {jobs} {max(waits_ms):4.0f} ms",
        flush=True,
    )


@contextmanager
def busy_fleet(served: Serve) -> Iterator[None]:
    """A hundred stand-in workers, each with a task, a heartbeat and ten tasks waiting for it."""
    headers = {"Authorization": f"Bearer {served.token}"}
    with httpx.Client(base_url=f"{served.url}/api/v1", headers=headers, trust_env=False) as api:
        server, stopping = SimpleNamespace(api=api), threading.Event()
        fleet = [StandIn(server, f"stand-in-{number}").join() for number in range(FLEET)]
        for _ in range(11):
            for number in range(FLEET):
                submit(server, testbeds=[f"stand-in-{number}"])
        assert all(worker.claim() for worker in fleet)

        def beat() -> None:
            for turn, worker in enumerate(itertools.cycle(fleet)):
                if stopping.wait(max(began_at + turn * BEAT_S / FLEET - time.monotonic(), 0)):
                    return
                assert worker.heartbeat() == 204

        began_at = time.monotonic()
        with ThreadPoolExecutor() as pool:
            beating = pool.submit(beat)
            try:
                yield
            finally:
                stopping.set()
        beating.result()


def report_round_trips(served: Serve, jobs: int = 5) -> None:
    for name, request in (
        ("tuned and baseline", ONE_CASE | {"kernels": ["tuned"]}),
        ("every kernel", ONE_CASE),
    ):
        first_s, *later_s = (time_job(served, request)[1] for _ in range(1 + jobs))
        print(
            f"Request to stored result, gemv 4096 x 4096, {name}: median"
            f" {statistics.median(later_s):.2f} s, worst of {jobs} {max(later_s):.2f} s"
            f" (the first, with cold caches: {first_s:.2f} s)",
            flush=True,
        )
    for testbed in served.client.items("/testbeds"):
        print(f"Device: {testbed['model']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--round-trip", action="store_true", help="the embedded server only, which needs no Redis"
    )
    only_embedded = parser.parse_args().round_trip
    with tempfile.TemporaryDirectory() as scratch:
        with Serve(Path(scratch, "embedded")) as served:
            report_starts("embedded", served, 5 if only_embedded else 20)
            report_round_trips(served)
            if only_embedded:
                return
            with busy_fleet(served):
                report_starts("embedded, busy fleet", served, 20)
        with (
            RedisServer() as redis,
            Serve(Path(scratch, "redis"), env={"KERNELWATCH_BROKER_URL": redis.url}) as served,
        ):
            report_starts("Redis", served, 20)
            redis.stop()
            report_starts("Redis down", served, 10)


if __name__ == "__main__":
    main()
