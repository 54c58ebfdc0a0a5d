"""The same pages while 100 workers are at work on a queue of 1,000 jobs."""

import json
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from benchmarks.scale import report
from benchmarks.scale.pages import MAX_SLOWING, Pages, medians
from benchmarks.scale.served import Kernelwatch
from tests.support.stand_in import GEMV, StandIn

WORKERS, QUEUED_JOBS, VISITS = 100, 1000, 15
HEARTBEAT_S = 2
"""As a real worker's."""


def report_fleet(server: Kernelwatch, pages: Pages) -> None:
    report.heading(f"With {WORKERS} busy workers and {QUEUED_JOBS:,} queued jobs, on Postgres")
    pages.visit()
    alone = medians([pages.visit() for _ in range(VISITS)])
    for _ in range(WORKERS + QUEUED_JOBS):
        server.api.send("/jobs", json.dumps(GEMV).encode())
    with _working(server):
        crowded = medians([pages.visit(with_fleet=True) for _ in range(VISITS)])
        queued = server.api.get(f"/jobs?status=queued&limit={QUEUED_JOBS}")["items"]
    assert len(queued) == QUEUED_JOBS
    for name, time_s in crowded.items():
        before_s = alone.get(name, time_s)
        ratio = f", {time_s / before_s:.2f}x" if name in alone else ""
        met = time_s <= MAX_SLOWING * before_s
        report.figure(name, f"{1000 * time_s:.0f} ms{ratio}", f"{MAX_SLOWING}x", met)
    report.memory("server's peak memory", server.peak_mb())


@contextmanager
def _working(server: Kernelwatch) -> Iterator[None]:
    stopping = threading.Event()
    with ThreadPoolExecutor(WORKERS) as threads:
        try:
            workers = [threads.submit(_beat, *_claim(server, n), stopping) for n in range(WORKERS)]
            time.sleep(HEARTBEAT_S)
            yield
        finally:
            stopping.set()
        for worker in workers:
            worker.result()


def _claim(server: Kernelwatch, number: int) -> tuple:
    """A worker joins and takes a job. Its connection, and the heartbeat that it must send."""
    api, registration = server.connect(), StandIn(server, f"fleet-{number}").registration
    api.send("/workers", json.dumps(registration).encode())
    lease = json.dumps({"lease": uuid.uuid4().hex}).encode()
    task = json.loads(api.send(f"/workers/{registration['id']}/claim", lease))
    return api, f"/tasks/{task['task_id']}/heartbeat", lease


def _beat(api, path: str, lease: bytes, stopping: threading.Event) -> None:
    while not stopping.wait(HEARTBEAT_S):
        api.send(path, lease)
