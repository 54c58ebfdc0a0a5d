"""How soon an idle worker starts a job: from sending the request to the worker's claim.

    python -m benchmarks.job_start

The peer is the worker's own fallback, which asks the server at intervals while Redis is down.
"""

import statistics
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from tests.support.commands import Serve
from tests.support.python_kernels import BUILTIN_JOB
from tests.support.redis_server import RedisServer

JOBS = 15
SETTLE_S = 0.3


def report(name: str, served: Serve) -> None:
    waits_ms = []
    for _ in range(1 + JOBS):
        time.sleep(SETTLE_S)
        sent_at = datetime.now(UTC)
        [task] = served.client.wait(served.client.submit(BUILTIN_JOB).id).tasks
        waits_ms.append((task.started_at - sent_at).total_seconds() * 1000)
    # The first job waits for the worker to start.
    waits_ms = waits_ms[1:]
    print(f"{name:12} median {statistics.median(waits_ms):6.0f} ms, worst {max(waits_ms):6.0f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, RedisServer() as redis:
        with Serve(Path(scratch, "embedded"), "--cpu") as served:
            report("embedded", served)
        broker = {"KERNELWATCH_BROKER_URL": redis.url}
        with Serve(Path(scratch, "redis"), "--cpu", env=broker) as served:
            report("Redis", served)
            redis.stop()
            report("Redis down", served)


if __name__ == "__main__":
    main()
