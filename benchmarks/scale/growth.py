"""The dashboard's pages as 10,000 series grow from 200,000 results to 2,000,000."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.scale import report
from benchmarks.scale.archive import export, restore
from benchmarks.scale.bench import Bench
from benchmarks.scale.connection import seconds
from benchmarks.scale.fleet import report_fleet
from benchmarks.scale.histories import Histories
from benchmarks.scale.pages import MAX_SLOWING, QUICK_S, Pages, medians
from benchmarks.scale.served import Kernelwatch

TESTBEDS, SERIES = 10, 1000
SMALL_COMMITS, LARGE_COMMITS = 20, 200
VISITS = 10
WHOLE = "compare, all 10,000 series"
POST = "one more post, of 1,000 results"

Place = tuple[Path, str | None]


@dataclass
class Times:
    """Seconds by page."""

    first: dict[str, float]
    usual: dict[str, float]


def growth(bench: Bench) -> None:
    histories = Histories(SERIES, LARGE_COMMITS + 1, TESTBEDS)
    postgres = bench.place("Postgres")
    on_postgres, on_sqlite, done = [], [], 0
    report.heading("Loading 10,000 series into Postgres, and from its export into SQLite")
    for commits in (SMALL_COMMITS, LARGE_COMMITS):
        with Kernelwatch(*postgres) as server:
            server.load(
                histories.kernelwatch_run(commit, testbed)
                for commit in range(done, commits)
                for testbed in range(TESTBEDS)
            )
            results = f"{commits * TESTBEDS * SERIES:,} results"
            report.memory(f"{results}: server's peak while loading", server.peak_mb())
        sqlite = bench.place("SQLite")
        restore(export(*postgres, results), sqlite[0], results)
        on_postgres.append(_measure(postgres, histories, commits))
        on_sqlite.append(_measure(sqlite, histories, commits))
        done = commits + 1
    _report("Postgres", *on_postgres)
    _report("SQLite", *on_sqlite)
    with Kernelwatch(*postgres) as server:
        report_fleet(server, Pages(server.api, done))


def _measure(place: Place, histories: Histories, commits: int) -> Times:
    """On a server that has just started. The posts add one commit."""
    with Kernelwatch(*place) as server:
        pages = Pages(server.api, commits)
        first = pages.visit()
        usual = medians([pages.visit() for _ in range(VISITS)])
        usual[WHOLE] = median(pages.whole_comparison() for _ in range(3))
        posts_s = []
        for testbed in range(TESTBEDS):
            run = histories.kernelwatch_run(commits, testbed)
            posts_s.append(seconds(server.api.send, "/runs", run))
            server.catch_up()
        first[POST], usual[POST] = posts_s[0], median(posts_s[1:])
        database = "Postgres" if place[1] else "SQLite"
        report.memory(f"  server's peak while serving, on {database}", server.peak_mb())
    return Times(first, usual)


def _report(database: str, small: Times, large: Times) -> None:
    report.heading(f"From 200,000 to 2,000,000 results on {database} (median of {VISITS})")
    for name, after_s in large.usual.items():
        before_s = small.usual[name]
        value = f"{1000 * before_s:.0f} to {1000 * after_s:.0f} ms, {after_s / before_s:.2f}x"
        met = after_s <= min(QUICK_S, MAX_SLOWING * before_s)
        report.figure(name, value, "1.5x, 100 ms", met)
    for name, first_s in large.first.items():
        value = f"{1000 * small.first[name]:.0f} to {1000 * first_s:.0f} ms"
        report.figure(f"after a restart: {name}", value)
