"""One long history: how soon it comes, how large it is, and what thinning keeps of a longer one."""

import json
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np

from benchmarks.scale import lnt, report
from benchmarks.scale.bench import Bench
from benchmarks.scale.connection import Connection, seconds
from benchmarks.scale.histories import Histories
from benchmarks.scale.pages import DASHBOARD_HISTORY

POINTS, THINNED_POINTS, TRIES = 2000, 200, 25
HISTORY = "/series/1/history"


def history(bench: Bench) -> None:
    report.heading(f"A history of {POINTS:,} points (median of {TRIES}, in turns, uncompressed)")
    histories = Histories(series=1, commits=POINTS)
    with bench.kernelwatch() as server, bench.lnt() as peer:
        with ThreadPoolExecutor() as threads:
            loading = threads.submit(_load_lnt, peer, histories)
            server.load(map(histories.kernelwatch_run, range(POINTS)))
            loading.result()
        asked = {
            "Kernelwatch, API": (server.api, HISTORY),
            "Kernelwatch, with the subjects that a chart shows": (
                server.api,
                f"{HISTORY}?{DASHBOARD_HISTORY}",
            ),
            "LNT, API": (peer, f"{lnt.API}/graph/1/1/0"),
            "LNT, graph page": (peer, f"{lnt.PAGES}/graph?plot.0=1.1.0"),
        }
        tries = [[seconds(to.send, path) for to, path in asked.values()] for _ in range(TRIES)]
        times_s = [median(column) for column in zip(*tries, strict=True)]
        replies = [to.send(path) for to, path in asked.values()]
        thinned = server.api.get(f"{HISTORY}?max_points={THINNED_POINTS}")
    values_us = histories.values_us[0, :, 0]
    whole = json.loads(replies[0])
    assert np.allclose(np.array(whole["values"]) * 1e6, values_us)
    assert np.allclose([point[1] for point in json.loads(replies[2])], values_us)
    for name, time_s, reply in zip(asked, times_s, replies, strict=True):
        report.figure(name, f"{1000 * time_s:.1f} ms, {len(reply) / 1000:.0f} kB")
    report.ratio("LNT's API over Kernelwatch's", times_s[2] / times_s[0], 10)
    report.ratio("LNT's page over the chart's request", times_s[3] / times_s[1], 10)
    size_kb = len(replies[0]) / 1000
    report.figure("size", f"{size_kb:.0f} kB", "under 200 kB", size_kb < 200)
    _report_thinning(histories, np.isin(whole["result_ids"], thinned["result_ids"]))


def _load_lnt(peer: Connection, histories: Histories) -> None:
    """Not timed, so its detection is off."""
    for commit in range(POINTS):
        peer.send(f"{lnt.API}/runs?ignore_regressions=1", histories.lnt_run(commit))


def _report_thinning(histories: Histories, kept: np.ndarray) -> None:
    spikes, steps = (
        np.flatnonzero(histories.spikes[0, :, 0]),
        np.flatnonzero(histories.steps[:, 0] != 1),
    )
    for name, count, total in (
        ("spikes", kept[spikes].sum(), len(spikes)),
        ("steps, with the point on each side", (kept[steps] & kept[steps - 1]).sum(), len(steps)),
    ):
        value = f"{count} of {total}"
        report.figure(f"thinned to {kept.sum()}: {name}", value, "all", bool(count == total))
