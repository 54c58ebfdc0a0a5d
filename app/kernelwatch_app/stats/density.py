"""How usual a residual is, counted among the series' own: no shape of noise is assumed."""

import numpy as np

from kernelwatch_app.stats.noise import Floats

# Something never seen before counts as this many sightings.
UNSEEN = 0.3


def bandwidth(sigma: float, points: int) -> float:
    """How close two residuals must be to count as alike; wider when there are few."""
    return float(1.5 * sigma * points**-0.2)


def likeness(residuals: Floats, others: Floats, width: float) -> Floats:
    """A row for each residual: 1 where the other is equal, falling to 0 at about three widths."""
    # The cap avoids underflow, which is slow.
    return np.exp(-0.5 * np.minimum(np.square((residuals[:, None] - others) / width), 50))


def sightings(residuals: Floats, seen: Floats, width: float) -> Floats:
    """How many of `seen` are like each residual, plus a heavy tail that keeps it above zero."""
    alike: Floats = likeness(residuals, seen, width).sum(axis=1)
    return alike + UNSEEN / (1 + np.square(residuals / (5 * width)))
