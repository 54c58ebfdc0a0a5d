"""How usual a residual is, counted among the series' own: no shape of noise is assumed."""

import math

import numpy as np
from numpy.typing import NDArray

from kernelwatch_app.stats.noise import Floats

# Something never seen before counts as this many sightings.
UNSEEN = 0.3


def bandwidth(sigma: float, points: int) -> float:
    """How close two residuals must be to count as alike; wider when there are few."""
    return float(1.5 * sigma * points**-0.2)


def likeness(residuals: Floats, others: Floats, width: float) -> NDArray[np.float32]:
    """A row for each residual: 1 where the other is equal, falling to 0 at about three widths."""
    # The detector's inner loop: single precision, in place, and capped to avoid slow underflow.
    scale = math.sqrt(0.5) / width
    gaps = (residuals * scale).astype(np.float32)[:, None] - (others * scale).astype(np.float32)
    np.minimum(np.square(gaps, out=gaps), 25, out=gaps)
    return np.exp(np.negative(gaps, out=gaps), out=gaps)


def sightings(residuals: Floats, seen: Floats, width: float) -> Floats:
    """How many of `seen` are like each residual, plus a heavy tail that keeps it above zero."""
    counts: Floats = UNSEEN / (1 + np.square(residuals / (5 * width)))
    counts += likeness(residuals, seen, width).sum(axis=1)
    return counts
