"""The server's processor time for the pages that span a whole project, at two lengths of history.

    python -m benchmarks.first_pages

300 kernels at 20 shapes on 3 testbeds, a commit each day. Every number in them is made up.
"""

import argparse
import hashlib
import json
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.scale.served import Kernelwatch
from tests.support.servers import ServerAtRest

OPERATIONS, KERNELS, SHAPES, TESTBEDS = 10, 30, 20, 3
REPEATS = 5
PAGES = {
    "Summary": "/projects/default/summary",
    "Summary of one testbed": "/projects/default/summary?testbed=gpu-0",
    "Matrix": "/projects/default/matrix",
    "Operation": "/ladder?operation=operator-0&testbed=gpu-0&project=default",
    "Compare": "/compare/kernels?base=date:7d&head=main",
}


def runs(commits: int) -> Iterator[dict[str, Any]]:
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
            yield {
                "testbed": f"gpu-{testbed}",
                "started_at": moment,
                "commit": {"sha": sha, "branch": "main", "time": moment},
                "results": [
                    case | {"value": value} for case, value in zip(cases, values, strict=True)
                ],
            }


def fill(folder: Path, url: str | None, commits: int) -> None:
    """With no background loops, so that the history is judged once and not after each run."""
    with ServerAtRest(folder / "data", database_url=url) as server:
        if not server.api.get("/runs").json()["items"]:
            for run in runs(commits):
                server.api.post("/runs", json=run).raise_for_status()


def cost_ms(server: Kernelwatch, path: str) -> float:
    before = server.cpu_ms()
    server.api.send(path, **{"Accept-Encoding": "gzip"})
    return server.cpu_ms() - before


def post_again(server: Kernelwatch) -> None:
    """One kernel of the newest commit is measured again, so that all that is kept is stale."""
    (newest,) = server.api.get("/runs?limit=1")["items"]
    run = next(runs(1)) | {"commit": newest["commit"]}
    server.api.send("/runs", json.dumps(run | {"results": run["results"][:SHAPES]}).encode())


def measure(servers: list[Kernelwatch]) -> None:
    """The servers take turns, so that whatever else the machine does falls on both alike."""
    costs: dict[tuple[str, int], list[float]] = defaultdict(list)
    for _ in range(1 + REPEATS):
        for server in servers:
            post_again(server)
        for server in servers:
            server.wait_until_idle()
        for (name, path), (number, server) in product(PAGES.items(), enumerate(servers)):
            costs[name, number].append(cost_ms(server, path))
    print("| Page | A tenth of the history | All of it | Ratio | Slowest | The server's first |")
    for name in PAGES:
        (_, *short), (first, *long) = costs[name, 0], costs[name, 1]
        tenth, whole = statistics.median(short), statistics.median(long)
        figures = f"{tenth:.0f} ms | {whole:.0f} ms | {whole / tenth:.2f}x | {max(long):.0f} ms"
        print(f"| {name} | {figures} | {first:.0f} ms |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--database-url", action="append", help="two of them, for Postgres")
    parser.add_argument("--keep", type=Path, help="a folder for the databases, to use them again")
    options = parser.parse_args()
    lengths = (options.commits // 10, options.commits)
    with ExitStack() as stack:
        root = options.keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = []
        for commits, url in zip(lengths, options.database_url or (None, None), strict=True):
            folder = root.resolve() / str(commits)
            fill(folder, url, commits)
            servers.append(stack.enter_context(Kernelwatch(folder, url)))
        measure(servers)


if __name__ == "__main__":
    main()
