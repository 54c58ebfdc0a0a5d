"""Accuracy and speed of the change detector, beside ruptures and Apache Otava.

    python benchmarks/detection.py CORPUS.jsonl [--every 4]

Each line of the corpus is {"kind": "...", "values": [...], "changes": [...]}. The peers need an
environment of their own; docs/detection.md has the commands.
"""

import argparse
import json
import math
import statistics
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import ruptures
from otava.analysis import compute_change_points

from kernelwatch_app.stats.changepoints import LEAST_EFFECT, find_changes

Detector = Callable[[list[float]], list[int]]
# A report this near an earlier one is the same alert.
SAME_ALERT_POINTS = 2


@dataclass(frozen=True)
class Labelled:
    kind: str
    values: list[float]
    changes: list[int]


def pelt(values: list[float]) -> list[int]:
    """PELT with the RBF cost, through ruptures' C implementation, and our least effect."""
    if len(values) < 6:
        return []
    points = np.log(values)
    standard = (points - points.mean()) / (points.std() or 1)
    search = ruptures.KernelCPD(kernel="rbf", min_size=3).fit(standard)
    ends: list[int] = search.predict(pen=math.log(len(values)))
    medians = [np.median(part) for part in np.split(points, ends[:-1])]
    steps = zip(ends[:-1], np.abs(np.diff(medians)), strict=True)
    return [int(end) for end, step in steps if step >= LEAST_EFFECT]


def otava(max_pvalue: float, min_magnitude: float) -> Detector:
    def detect(values: list[float]) -> list[int]:
        found, _ = compute_change_points(values, max_pvalue=max_pvalue, min_magnitude=min_magnitude)
        return [int(change.index) for change in found]

    return detect


DETECTORS: dict[str, Detector] = {
    "Kernelwatch": find_changes,
    "ruptures PELT": pelt,
    "Otava, default": otava(max_pvalue=1e-3, min_magnitude=0),
    "Otava, strict": otava(max_pvalue=1e-6, min_magnitude=LEAST_EFFECT),
}


def replay(detect: Detector, values: list[float]) -> dict[int, int]:
    """Every alert raised as the series grows: its index, and the newest index at the time."""
    alerts: dict[int, int] = {}
    for newest in range(1, len(values)):
        for index in detect(values[: newest + 1]):
            if not any(abs(index - known) <= SAME_ALERT_POINTS for known in alerts):
                alerts[index] = newest
    return alerts


def delays(series: Labelled, alerts: dict[int, int]) -> list[int]:
    """For each true change that has an alert of its own, how many points later that came."""
    slack = 5 if series.kind.startswith("real") else 2  # labels on real data are less exact
    unclaimed, found = dict(alerts), []
    for change in sorted(series.changes):
        near = [
            i for i, newest in unclaimed.items() if abs(i - change) <= slack and newest >= change
        ]
        if near:
            found.append(unclaimed.pop(min(near)) - change)
    return found


def share(part: float, whole: float) -> str:
    return f"{part / whole:.3f}" if whole else "-"


def offline_f1(detect: Detector, corpus: list[Labelled]) -> str:
    hits = claims = 0
    for series in corpus:
        alerts = dict.fromkeys(detect(series.values), len(series.values) - 1)
        hits += len(delays(series, alerts))
        claims += len(alerts) + len(series.changes)
    return share(2 * hits, claims)


def online_figures(detect: Detector, corpus: list[Labelled]) -> list[str]:
    alerts = [replay(detect, series.values) for series in corpus]
    found = [delay for pair in zip(corpus, alerts, strict=True) for delay in delays(*pair)]
    false_alerts = sum(map(len, alerts)) - len(found)
    return [
        share(1000 * false_alerts, sum(len(series.values) for series in corpus)),
        share(len(found), sum(len(series.changes) for series in corpus)),
        f"{statistics.median(found):g}" if found else "-",
    ]


def long_series_s(detect: Detector) -> float:
    """Least CPU time for 1,000 points with 1% noise and three steps."""
    noise = np.random.default_rng(0).normal(1, 0.01, 1000)
    values = (np.repeat([1.0, 1.05, 1.3, 1.1], 250) * noise).tolist()
    times_s = []
    for _ in range(5):
        started = time.process_time()
        detect(values)
        times_s.append(time.process_time() - started)
    return min(times_s)


def main() -> None:
    parser = argparse.ArgumentParser(description="Score change detectors on a labelled corpus.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="replay only every Nth series online"
    )
    arguments = parser.parse_args()
    if arguments.every < 1:
        parser.error("--every must be at least 1")
    try:
        rows = [json.loads(line) for line in arguments.corpus.read_bytes().splitlines() if line]
        corpus = [Labelled(row.get("kind", ""), row["values"], row["changes"]) for row in rows]
    except (OSError, ValueError, KeyError, AttributeError) as error:
        parser.error(f"{arguments.corpus} is not a labelled corpus: {error!r}")

    warnings.simplefilter("ignore", RuntimeWarning)  # the peers warn of every constant stretch
    print("| Detector | Offline F1 | False alerts per 1,000 | Recall | Median delay | Time |")
    print("| --- " * 6 + "|")
    times_s = {name: long_series_s(detect) for name, detect in DETECTORS.items()}
    for name, detect in DETECTORS.items():
        online = online_figures(detect, corpus[:: arguments.every])
        slowdown = f"{times_s[name] / times_s['Kernelwatch']:.1f}x"
        cells = [name, offline_f1(detect, corpus), *online, slowdown]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
