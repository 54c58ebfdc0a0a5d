"""Server time of the pages that span a whole project, at two lengths of history.

    python -m benchmarks.first_pages

300 kernels at 20 shapes on 3 testbeds, a commit each day. Every number in them is made up.
"""

import argparse
import hashlib
import json
import os
import statistics
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from benchmarks.scale.served import Kernelwatch

OPERATIONS, KERNELS, SHAPES, TESTBEDS = 10, 30, 20, 3
REPEATS = 7
PAGES = {
    "Summary": "/projects/default/summary",
    "Matrix": "/projects/default/matrix",
    "Operation": "/ladder?operation=operator-0&testbed=gpu-0&project=default",
    "Compare": "/compare/kernels?base=date:7d&head=main",
}


def runs(commits: int) -> Iterator[bytes]:
    """Four days ago 30 kernels got 15% faster, and two days ago 4 got 10% slower."""
    random = np.random.default_rng(0)
    sizes = 256 * np.arange(1, SHAPES + 1)
    levels_us = random.uniform(0.7, 2, (OPERATIONS * KERNELS, 1)) * sizes / 10
    cases = [
        {
            "operation": f"operator-{number // KERNELS}",
            "kernel": f"kernel-{number}" if number % KERNELS else "cublas",
            "params": {"n": int(size)},
            "unit": "us",
            "status": "ok",
        }
        for number in range(OPERATIONS * KERNELS)
        for size in sizes
    ]
    for age in reversed(range(commits)):
        factors = np.ones((OPERATIONS * KERNELS, 1))
        factors[1::10] = 0.85 if age <= 4 else 1
        factors[2:160:40] = 1.1 if age <= 2 else 1
        moment = (datetime.now(UTC) - timedelta(days=age, hours=1)).isoformat()
        sha = hashlib.sha1(str(age).encode()).hexdigest()
        for testbed in range(TESTBEDS):
            noise = np.exp(random.normal(0, 0.003, levels_us.shape))
            values = (levels_us * factors * noise * (1 + testbed)).ravel().tolist()
            run = {
                "testbed": f"gpu-{testbed}",
                "started_at": moment,
                "commit": {"sha": sha, "branch": "main", "time": moment},
                "results": [
                    case | {"value": value} for case, value in zip(cases, values, strict=True)
                ],
            }
            yield json.dumps(run).encode()


def cpu_ms(server: Kernelwatch) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) * 1000 / os.sysconf("SC_CLK_TCK")


def wait_until_idle(server: Kernelwatch) -> None:
    while True:
        before = cpu_ms(server)
        time.sleep(3)
        if cpu_ms(server) - before < 50:
            return


def measure(server: Kernelwatch, path: str) -> str:
    wall_ms, before = [], cpu_ms(server)
    api = server.connect()
    for _ in range(REPEATS):
        started = time.perf_counter()
        api.get(path)
        wall_ms.append((time.perf_counter() - started) * 1000)
    mean_cpu_ms = (cpu_ms(server) - before) / REPEATS
    return f"first {wall_ms[0]:.0f}, median {statistics.median(wall_ms):.0f}, CPU {mean_cpu_ms:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--database-url", action="append", help="two empty ones, for Postgres")
    options = parser.parse_args()
    lengths = (options.commits // 10, options.commits)
    for commits, url in zip(lengths, options.database_url or (None, None), strict=True):
        with tempfile.TemporaryDirectory() as folder, Kernelwatch(Path(folder), url) as server:
            server.load(runs(commits))
            wait_until_idle(server)
            for name, path in PAGES.items():
                print(f"{commits} commits, {name} (ms): {measure(server, path)}", flush=True)


if __name__ == "__main__":
    main()
