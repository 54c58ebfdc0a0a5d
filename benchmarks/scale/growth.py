"""The dashboard's pages as the history of 10,000 series grows tenfold."""

from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.scale import report
from benchmarks.scale.archive import export, restore
from benchmarks.scale.bench import Bench
from benchmarks.scale.connection import seconds
from benchmarks.scale.fleet import report_fleet
from benchmarks.scale.histories import Histories
from benchmarks.scale.pages import MAX_SLOWING, Pages
from benchmarks.scale.served import Kernelwatch

TESTBEDS, SERIES = 10, 1000
POST = "one more post, of 1,000 results"

Place = tuple[Path, str | None]


def growth(bench: Bench) -> None:
    """To 2,000,000 results, on Postgres and from its exports on SQLite."""
    histories, places = _load(bench, 200)
    copies = {commits: bench.place("SQLite") for commits in places}
    for commits, place in places.items():
        restore(export(*place, _results(commits)), copies[commits][0], _results(commits))
    _measure("Postgres", histories, places)
    _measure("SQLite", histories, copies)
    with Kernelwatch(*places[200]) as server:
        report_fleet(server, Pages(server.api, 200))


def large(bench: Bench) -> None:
    """To 20,000,000 results, on Postgres."""
    _measure("Postgres", *_load(bench, 2000))


def _results(commits: int) -> str:
    return f"{commits * TESTBEDS * SERIES:,} results"


def _load(bench: Bench, commits: int) -> tuple[Histories, dict[int, Place]]:
    """By their number of commits: a database with a tenth of them, and one with all."""
    report.heading("Loading 10,000 series into Postgres")
    histories, tenth = Histories(SERIES, commits + 1, TESTBEDS), commits // 10
    whole = bench.place("Postgres")
    _post(whole, histories, range(tenth))
    copy = bench.copy_of(whole)
    _post(whole, histories, range(tenth, commits))
    return histories, {tenth: copy, commits: whole}


def _post(place: Place, histories: Histories, commits: range) -> None:
    with Kernelwatch(*place) as server:
        runs = (histories.kernelwatch_run(each, bed) for each in commits for bed in range(TESTBEDS))
        server.load(runs)
        server.wait_until_idle()
        report.memory(f"{_results(commits.stop)}: server's peak while loading", server.peak_mb())


def _measure(database: str, histories: Histories, places: dict[int, Place]) -> None:
    """The two servers take turns. Before each visit a run arrives, so that no page is kept."""
    small, big = places
    report.heading(f"From {_results(small)} to {_results(big)} on {database}")
    times_s: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with Kernelwatch(*places[small]) as first, Kernelwatch(*places[big]) as second:
        servers = {small: first, big: second}
        pages = {commits: Pages(server.api, commits) for commits, server in servers.items()}
        for testbed in range(TESTBEDS):
            for commits, server in servers.items():
                run = histories.kernelwatch_run(commits, testbed)
                times_s[POST][commits].append(seconds(server.api.send, "/runs", run))
                server.catch_up()
            second.wait_until_idle()
            for commits in servers:
                for name, time_s in pages[commits].visit().items():
                    times_s[name][commits].append(time_s)
        report.memory("server's peak while serving", second.peak_mb())
    for name, by_size in times_s.items():
        before_s, after_s = median(by_size[small]), median(by_size[big])
        value = f"{1000 * before_s:.0f} to {1000 * after_s:.0f} ms, {after_s / before_s:.2f}x"
        report.figure(name, value, f"{MAX_SLOWING}x", after_s <= MAX_SLOWING * before_s)
