"""Put a series on a relative scale and measure how much it jitters."""

import math

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

# A constant series has no noise; dividing by this keeps every ratio finite.
LEAST_SIGMA = 1e-6


def relative_scale(values: Floats) -> Floats:
    """Values on a scale where a difference of 0.01 is about one percent."""
    if values.min() > 0:
        return np.log(values)
    return values / (float(np.abs(values).max()) or 1.0)


def relative_effect(before: float, after: float) -> float:
    """Signed size of a move as a share of where it began; from zero, any move counts as 100%."""
    return (after - before) / (abs(before) or abs(after) or 1.0)


def jitter(points: Floats) -> float:
    """Sigma from successive differences, which steps and outliers barely touch."""
    if len(points) < 2:
        return LEAST_SIGMA
    return max(float(np.median(np.abs(np.diff(points)))) / (0.6745 * math.sqrt(2)), LEAST_SIGMA)
