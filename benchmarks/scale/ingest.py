"""Results stored and judged in a second, a run to a request, and the wait for one more run."""

from benchmarks.scale import lnt, report
from benchmarks.scale.bench import DATABASES, Bench
from benchmarks.scale.connection import seconds
from benchmarks.scale.histories import Histories

LNT_UNJUDGED_LIMIT_S = 5
LIVE_POINTS, LIVE_RUNS = 1000, 5


def narrow(bench: Bench) -> None:
    _beside_lnt(bench, Histories(series=20, commits=500), least_ratio=20, lnt_limit_s=180)


def wide(bench: Bench) -> None:
    _beside_lnt(bench, Histories(series=1000, commits=200), least_ratio=100, lnt_limit_s=60)


def live(bench: Bench) -> None:
    report.heading(f"One more run of 1,000 results, on histories of {LIVE_POINTS:,} points")
    histories = Histories(series=1000, commits=LIVE_POINTS + LIVE_RUNS)
    with bench.kernelwatch() as server:
        server.load(map(histories.kernelwatch_run, range(LIVE_POINTS)))
        runs = map(histories.kernelwatch_run, range(LIVE_POINTS, LIVE_POINTS + LIVE_RUNS))
        worst_s = max(seconds(server.load, [run]) for run in runs)
        name = f"from its request until judged, worst of {LIVE_RUNS}"
        report.figure(name, f"{worst_s:.2f} s", "within 5 s", worst_s <= 5)
        report.memory("server's peak memory", server.peak_mb())


def _beside_lnt(bench: Bench, histories: Histories, least_ratio: int, lnt_limit_s: float) -> None:
    """LNT slows as its history grows, so stopping it early is in its favour."""
    _, commits, series = histories.values_us.shape
    report.heading(f"Ingest: {commits} runs of {series:,} series")
    runs = [histories.kernelwatch_run(commit) for commit in range(commits)]
    rates = {}
    for database in DATABASES:
        with bench.kernelwatch(database) as server:
            rates[database] = commits * series / seconds(server.load, runs)
            found = len(server.api.get("/regressions?limit=1000")["items"])
        assert found, "detection found none of the steps"
        name = f"Kernelwatch on {database} ({found} regressions)"
        report.figure(name, f"{rates[database]:,.0f} results/s")
    with bench.lnt() as connection:
        done, rate = _lnt_rate(connection, histories, range(commits), "", lnt_limit_s)
        report.figure(f"LNT, over its first {done} runs", f"{rate:,.0f} results/s")
    with bench.lnt() as connection:
        # Each of its workers has answered once before the clock starts.
        unjudged = "?ignore_regressions=1"
        _lnt_rate(connection, histories, range(lnt.WORKERS), unjudged, lnt_limit_s)
        later = range(lnt.WORKERS, commits)
        _, quickest = _lnt_rate(connection, histories, later, unjudged, LNT_UNJUDGED_LIMIT_S)
        report.figure("LNT with its detection turned off", f"{quickest:,.0f} results/s")
    report.ratio(
        "Kernelwatch over LNT, both detecting, on Postgres", rates["Postgres"] / rate, least_ratio
    )


def _lnt_rate(connection, histories, commits, query, limit_s) -> tuple[int, float]:
    """The runs that it took, and its results a second. It detects before it answers."""
    done, spent_s = 0, 0.0
    for commit in commits:
        spent_s += seconds(connection.send, f"{lnt.API}/runs{query}", histories.lnt_run(commit))
        done += 1
        if spent_s > limit_s:
            break
    return done, done * len(histories.cases) / spent_s
