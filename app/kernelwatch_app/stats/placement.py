"""Settle the point at which each change starts."""

import math

import numpy as np

from kernelwatch_app.stats.density import bandwidth, sightings
from kernelwatch_app.stats.excursions import MIN_NEWEST_POINTS, NEARBY_POINTS
from kernelwatch_app.stats.fit import Fit

# How far a change may move from where it was proposed.
REACH = 15
# Up to this age a change is held back unless it is clear: the next points will say more.
YOUNG_POINTS = 10
# Clear: this sure to start within two points, and two standard errors above the least effect.
CERTAINTY = 0.9


def place_changes(fit: Fit, sigma: float, least_step: float) -> list[int]:
    """Each change at its likeliest start, less the young ones that are still unclear."""
    placed: list[int] = []
    previous = 0
    for change, step in enumerate(fit.steps):
        previous, certainty = _likeliest_start(fit, change, previous, sigma)
        error = sigma * math.sqrt(1 / fit.lengths[change] + 1 / fit.lengths[change + 1])
        is_clear = certainty >= CERTAINTY and abs(step) >= least_step + 2 * error
        age = len(fit.points) - previous
        if age > YOUNG_POINTS or (is_clear and age >= MIN_NEWEST_POINTS):
            placed.append(previous)
    return placed


def _likeliest_start(fit: Fit, change: int, previous: int, sigma: float) -> tuple[int, float]:
    """The start, and the probability that the true one lies within two points of it.

    The series' own residuals are the yardstick, so a point in the second clock state of the new
    level counts for the new level.
    """
    proposed = int(fit.changes[change])
    first = max(previous + 1, proposed - REACH)
    last = min(int(fit.edges[change + 2]) - 1, proposed + REACH)
    seen = fit.residuals[max(proposed - NEARBY_POINTS, 0) : proposed + NEARBY_POINTS]
    width = bandwidth(sigma, len(seen))
    as_before = sightings(fit.points[first:last] - fit.levels[change], seen, width)
    as_after = sightings(fit.points[first:last] - fit.levels[change + 1], seen, width)
    # No point may vouch for itself.
    indices = np.arange(first, last)
    as_before -= (indices >= fit.edges[change]) & (indices < proposed)
    as_after -= indices >= proposed
    ratios = np.maximum(as_before, 1e-12) / np.maximum(as_after, 1e-12)
    log_odds = np.concatenate(([0], np.log(ratios).cumsum()))
    best = int(log_odds.argmax())
    odds = np.exp(log_odds - log_odds[best])
    return first + best, float(odds[max(best - 2, 0) : best + 3].sum() / odds.sum())
