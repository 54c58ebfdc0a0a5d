"""Tell a step from a slope, and measure noise in a series that has both."""

from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

import numpy as np

from kernelwatch_app.stats.noise import Floats, jitter, median, medians_of_three, spread

_SIDE_POINTS = 20
_MIN_RAMP_POINTS = 6
# A ramp is the best of many, so it must fit better than the step by this many variances.
_RAMP_PENALTY = 2
_MIN_SLOPED_POINTS = 10


def is_step(before: Floats, after: Floats) -> bool:
    """Whether the move between two stretches, on the relative scale, came at once."""
    before, after = before[-_SIDE_POINTS:], after[:_SIDE_POINTS]
    points = np.concatenate((before, after))
    steps, ramps = _shapes(len(before), len(points))
    if not len(ramps):
        return True
    smooth = _without_spikes(points)
    smooth -= smooth.mean()
    # A shape fits the better, the more of the points' squared length lies along it.
    by_step, by_ramp = (float(np.square(shapes @ smooth).max()) for shapes in (steps, ramps))
    return by_ramp <= by_step + _RAMP_PENALTY * jitter(points) ** 2


def noise_around(points: Floats, starts: Collection[int]) -> float:
    """Sigma around the levels that begin at `starts`, each with its own slope. Wander counts."""
    edges = sorted({0, len(points), *(start for start in starts if 0 < start < len(points))})
    pieces = [points[start:end] for start, end in pairwise(edges)]
    if not pieces:
        return 0.0
    # In a short history the steps are many of its moves, so they are taken out first.
    level = np.concatenate([piece - median(piece) for piece in pieces])
    return max(spread(np.concatenate([_off_trend(piece) for piece in pieces])), jitter(level))


@lru_cache(maxsize=64)
def _shapes(edge: int, count: int) -> tuple[Floats, Floats]:
    """The steps near `edge` and the ramps across it, as rows of mean 0 and length 1."""
    starts, ends = np.meshgrid(np.arange(edge), np.arange(edge, count))
    is_wide = ends - starts >= _MIN_RAMP_POINTS
    starts, ends, times = starts[is_wide, None], ends[is_wide, None], np.arange(count)
    ramps = np.clip((times - starts) / (ends - starts), 0, 1)
    # The edge may have been placed a point or two off.
    steps = times >= np.arange(max(edge - 2, 1), min(edge + 3, count))[:, None]
    return _normalized(steps.astype(float)), _normalized(ramps)


def _normalized(shapes: Floats) -> Floats:
    centred = shapes - shapes.mean(axis=1, keepdims=True)
    unit: Floats = centred / np.linalg.norm(centred, axis=1, keepdims=True)
    return unit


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
    inner = medians_of_three(points)
    return np.concatenate((inner[:1], inner, inner[-1:]))
