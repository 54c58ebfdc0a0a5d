"""Find where a series moves to a new level."""

import math
from collections.abc import Sequence

import numpy as np

from kernelwatch_app.stats.noise import Floats, jitter, relative_scale

LEAST_EFFECT = 0.015


def find_changes(values: Sequence[float], *, least_effect: float = LEAST_EFFECT) -> list[int]:
    """Indices at which a new level starts, in order. NaN and infinities are passed over."""
    raw = np.asarray(values, dtype=np.float64)
    kept = np.flatnonzero(np.isfinite(raw))
    if len(kept) < 5:
        return []
    points = relative_scale(raw[kept])
    sigma = max(jitter(points), least_effect / 10)
    edges = [0, *_partition(points, sigma), len(points)]
    while len(edges) > 2:
        margins = [
            _margin(points[a:b], points[b:c], sigma, least_effect)
            for a, b, c in zip(edges, edges[1:], edges[2:], strict=False)
        ]
        if min(margins) >= 1:
            break
        del edges[1 + int(np.argmin(margins))]
    return [int(kept[edge]) for edge in edges[1:-1]]


def _partition(points: Floats, sigma: float) -> list[int]:
    grid = np.unique(np.round(points / sigma * 2)) / 2
    loss = np.minimum((points[:, None] / sigma - grid) ** 2, 9)
    penalty = 3 * math.log(len(points))
    cost, start, starts = np.zeros(len(grid)), np.zeros(len(grid), dtype=int), []
    for index, row in enumerate(loss):
        switch = cost.min() + penalty
        start[cost > switch] = index
        cost = np.minimum(cost, switch) + row
        starts.append(int(start[cost.argmin()]))
    edges = [starts[-1]]
    while edges[-1]:
        edges.append(starts[edges[-1] - 1])
    return edges[-2::-1]


def _margin(before: Floats, after: Floats, sigma: float, least_effect: float) -> float:
    short, long = sorted((before, after), key=len)
    step = float(np.median(short) - np.median(long))
    middle = np.median(long) + step / 2
    usual = (np.sum((long - middle) * step > 0) + 1) / (len(long) + 2)
    seen = min(float(np.mean((short - middle) * step > 0)), 1 - 1e-9)
    if seen <= usual:
        return 0.0
    divergence = seen * math.log(seen / usual) + (1 - seen) * math.log((1 - seen) / (1 - usual))
    return min(
        len(short) * divergence / math.log(1e5),
        abs(step) / max(least_effect, sigma * (1.5 + 3 / len(short))),
    )
