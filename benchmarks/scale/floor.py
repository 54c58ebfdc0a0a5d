"""The server beside Postgres alone: the least that storing or reading the rows can cost."""

from statistics import median

import psycopg

from benchmarks.scale import report
from benchmarks.scale.bench import Bench
from benchmarks.scale.connection import seconds
from benchmarks.scale.histories import Histories
from benchmarks.scale.history import HISTORY, POINTS
from benchmarks.scale.served import Kernelwatch

WIDE_RUNS, WIDE_SERIES, TRIES, MAX_RATIO = 100, 1000, 25, 3

_COLUMNS = "series_id, run_id, branch_key, position, started_us, dirty, variant, status, value"
_INSERT = f"INSERT INTO results ({_COLUMNS}) SELECT {_COLUMNS} FROM results WHERE run_id = %s"
_HISTORY = """COPY (
    SELECT value, results.id, run_id, status, results.position, excluded, source_hash,
        results.dirty, sha, environment_hash
    FROM results JOIN runs ON runs.id = run_id WHERE series_id = 1
    ORDER BY results.position, started_us, results.id
) TO STDOUT"""


def floor(bench: Bench) -> None:
    report.heading("Beside Postgres alone")
    _wide_ingest(bench)
    _history(bench)


def _wide_ingest(bench: Bench) -> None:
    histories = Histories(WIDE_SERIES, WIDE_RUNS)
    runs = [histories.kernelwatch_run(commit) for commit in range(WIDE_RUNS)]
    folder, url = bench.place("Postgres")
    with Kernelwatch(folder, url) as server:
        ours_s = seconds(server.load, runs) / WIDE_RUNS
    with psycopg.connect(url, autocommit=True) as database:
        (size,) = database.execute("SELECT pg_total_relation_size('results')").fetchone()
        own_s = median(seconds(database.execute, _INSERT, [run + 1]) for run in range(TRIES))
    _report(f"a run of {WIDE_SERIES:,} results, stored and judged", ours_s, own_s)
    report.figure("a result's row and indexes", f"{size / WIDE_RUNS / WIDE_SERIES:.0f} bytes")


def _history(bench: Bench) -> None:
    def read_rows() -> None:
        with database.cursor().copy(_HISTORY) as rows:
            for _ in rows:
                pass

    folder, url = bench.place("Postgres")
    with Kernelwatch(folder, url) as server, psycopg.connect(url, autocommit=True) as database:
        server.load(map(Histories(1, POINTS).kernelwatch_run, range(POINTS)))
        tries = [(seconds(server.api.send, HISTORY), seconds(read_rows)) for _ in range(TRIES)]
    _report(f"a history of {POINTS:,} points", *map(median, zip(*tries, strict=True)))


def _report(name: str, ours_s: float, own_s: float) -> None:
    value = f"{1000 * ours_s:.0f} ms over {1000 * own_s:.1f} ms, {ours_s / own_s:.1f}x"
    report.figure(name, value, f"{MAX_RATIO}x or less", ours_s <= MAX_RATIO * own_s)
