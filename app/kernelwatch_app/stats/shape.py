"""Tell a step from a slope, and measure noise in a series that has both."""

from collections.abc import Collection
from itertools import pairwise

import numpy as np

from kernelwatch_app.stats.noise import Floats, jitter, median, spread

_SIDE_POINTS = 20
_MIN_RAMP_POINTS = 6
# A ramp is the best of many, so it must fit better than the step by this many variances.
_RAMP_PENALTY = 2
_MIN_SLOPED_POINTS = 10


def is_step(before: Floats, after: Floats) -> bool:
    """Whether the move between two stretches, on the relative scale, came at once."""
    before, after = before[-_SIDE_POINTS:], after[:_SIDE_POINTS]
    points = np.concatenate((before, after))
    variance, edge, count = jitter(points) ** 2, len(before), len(points)
    starts, ends = np.meshgrid(np.arange(edge), np.arange(edge, count))
    is_wide = ends - starts >= _MIN_RAMP_POINTS
    if not is_wide.any():
        return True
    starts, ends, times = starts[is_wide, None], ends[is_wide, None], np.arange(count)
    ramps = np.clip((times - starts) / (ends - starts), 0, 1)
    # The edge may have been placed a point or two off.
    steps = times >= np.arange(max(edge - 2, 1), min(edge + 3, count))[:, None]
    smooth = _without_spikes(points)
    as_step, as_ramp = _least_misfit(smooth, steps.astype(float)), _least_misfit(smooth, ramps)
    return as_step <= as_ramp + _RAMP_PENALTY * variance


def noise_around(points: Floats, starts: Collection[int]) -> float:
    """Sigma around the levels that begin at `starts`, each with its own slope. Wander counts."""
    edges = sorted({0, len(points), *(start for start in starts if 0 < start < len(points))})
    pieces = [points[start:end] for start, end in pairwise(edges)]
    if not pieces:
        return 0.0
    # In a short history the steps are many of its moves, so they are taken out first.
    level = np.concatenate([piece - median(piece) for piece in pieces])
    return max(spread(np.concatenate([_off_trend(piece) for piece in pieces])), jitter(level))


def _least_misfit(points: Floats, shapes: Floats) -> float:
    """The squared error of the row of `shapes` that fits best, shifted and scaled."""
    points, shapes = points - points.mean(), shapes - shapes.mean(axis=1, keepdims=True)
    return float(points @ points - ((shapes @ points) ** 2 / (shapes**2).sum(axis=1)).max())


def _off_trend(points: Floats) -> Floats:
    flat: Floats = points - median(points)
    if len(points) < _MIN_SLOPED_POINTS:
        return flat
    half = len(points) // 2
    slope = (median(points[half:]) - median(points[:half])) / (len(points) / 2)
    sloped = points - slope * np.arange(len(points))
    sloped -= median(sloped)
    return min(flat, sloped, key=lambda residuals: median(np.abs(residuals)))


def _without_spikes(points: Floats) -> Floats:
    inner = np.median([points[:-2], points[1:-1], points[2:]], axis=0)
    return np.concatenate((inner[:1], inner, inner[-1:]))
