"""A series' noise, measured on a relative scale."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

# Gaussian noise puts one point in 2,000 further out than this.
OUTLIER_SIGMAS = 3.5


def relative_scale(values: Floats) -> Floats:
    """Finite values on a scale where a difference of 0.01 is about one percent."""
    if values.min() > 0:
        return np.log(values)
    sizes = np.abs(values)
    if not sizes.any():
        return sizes
    # Zero has no logarithm: the scale is linear up to the typical size, and logarithmic beyond.
    typical = median(sizes[sizes > 0])
    beyond = np.log(np.maximum(sizes, typical)) - math.log(typical)
    scaled: Floats = np.sign(values) * (np.minimum(sizes, typical) / typical + beyond)
    return scaled


def relative_effect(before: float, after: float) -> float:
    """Signed size of a move as a share of where it began; from zero, any move counts as 100%."""
    return (after - before) / (abs(before) or abs(after) or 1.0)


def noise_floor(least_effect: float) -> float:
    """The least sigma to assume: a constant series has none, and finer detail cannot matter."""
    if not 0 <= least_effect < math.inf:
        raise ValueError(f"least_effect must be zero or more, such as 0.015, not {least_effect}")
    return max(math.log1p(least_effect) / 10, 1e-6)


def median(points: Floats) -> float:
    """As `np.median`, whose overhead is several times the work on arrays this small."""
    ordered = np.sort(points)
    low, high = float(ordered[(len(ordered) - 1) // 2]), float(ordered[len(ordered) // 2])
    return low if low == high else low / 2 + high / 2


def medians_of_three(points: Floats) -> Floats:
    """Of each point and its two neighbours, so two fewer than `points`."""
    low, high = np.minimum(points[:-2], points[1:-1]), np.maximum(points[:-2], points[1:-1])
    return np.maximum(low, np.minimum(high, points[2:]))


def jitter(points: Floats) -> float:
    """Sigma from one point to the next, which steps, outliers and drift barely touch."""
    if len(points) < 2:
        return 0.0
    moves = np.abs(points[1:] - points[:-1])
    # The median move is too rough an estimate on few points. It only sets the jumps aside.
    usual = moves[moves <= 4 * median(moves)]
    return math.sqrt(float(usual @ usual) / len(usual) / 2)


def spread(residuals: Floats) -> float:
    """Sigma around a level: drift counts, outliers do not."""
    sizes = np.abs(residuals)
    usual = residuals[sizes <= OUTLIER_SIGMAS * max(jitter(residuals), median(sizes) / 0.6745)]
    return float(usual.std(ddof=1)) if len(usual) > 1 else 0.0
