"""Drop changes that chance or slow drift would explain."""

import math

import numpy as np

from kernelwatch_app.stats.fit import Fit
from kernelwatch_app.stats.noise import OUTLIER_SIGMAS, Floats, Indices

# Models of the noise: white, or white plus an AR(1) drift with this memory and share of variance.
DRIFTS = [(memory, share) for memory in (0.5, 0.8, 0.93) for share in (0.4, 0.75, 0.95)]
DRIFT_PRIOR = 0.1
# The prior on changes: one in this many points, its size anywhere in this many sigmas.
POINTS_PER_CHANGE = 30
STEP_SIGMAS = 30

_MEMORY, _SHARE = np.array([(0.0, 0.0), *DRIFTS]).T[:, :, None]
_LOG_PRIORS = np.log([1 - DRIFT_PRIOR] + [DRIFT_PRIOR / len(DRIFTS)] * len(DRIFTS))


def changes_beyond_drift(fit: Fit, sigma: float, least_sigma: float) -> Indices:
    """The most probable subset of the changes, by marginal likelihood.

    Levels and the size of the noise are integrated out and its models summed over, so few points
    give little confidence. The weakest change is removed until none is left, and the best set on
    the way wins: stopping early would keep a staircase that follows the drift step by step.
    """
    points = len(fit.points)
    products, log_weights = _whitened_products(fit, sigma)
    inverse = np.linalg.inv(products[:, :-1, :-1])
    steps = (inverse @ products[:, :-1, -1:])[:, :, 0]
    unexplained = products[:, -1, -1] - (steps * products[:, :-1, -1]).sum(axis=1)
    squares = (np.maximum(unexplained, 0) + points * least_sigma**2)[:, None]
    log_weights = (log_weights + np.linalg.slogdet(inverse)[1] / 2)[:, None]
    change_cost = math.log(POINTS_PER_CHANGE * STEP_SIGMAS * sigma)

    def scores(log_weights: Floats, squares: Floats, changes: int) -> Floats:
        """Log probability of each column, a set of changes, over the rows, the noise models."""
        half_freedom = (points - 1 - changes) / 2
        summed: Floats = np.logaddexp.reduce(log_weights - half_freedom * np.log(np.pi * squares))
        return summed + math.lgamma(half_freedom) - changes * change_cost

    kept = best = np.arange(len(fit.changes))
    best_score = scores(log_weights, squares, len(kept))[0]
    while len(kept):
        # Least squares without one of its terms follows from the inverse, with no new fit.
        variances = inverse[:, kept, kept]
        squares = squares + steps[:, kept] ** 2 / variances
        log_weights = log_weights - np.log(variances) / 2
        without = scores(log_weights, squares, len(kept) - 1)
        weakest = without.argmax()
        squares, log_weights = squares[:, weakest, None], log_weights[:, weakest, None]
        term, kept = kept[weakest], kept[kept != kept[weakest]]
        coupling = inverse[:, term] / variances[:, weakest, None]
        steps = steps - coupling * steps[:, term, None]
        inverse = inverse - coupling[:, :, None] * inverse[:, None, term]
        if without[weakest] > best_score:
            best, best_score = kept, without[weakest]
    return fit.changes[best]


def _whitened_products(fit: Fit, sigma: float) -> tuple[Floats, Floats]:
    """For each noise model: inner products of the unit steps and the series, and its log weight.

    The cosine transform makes every model's covariance nearly diagonal, and leaving out its
    first term removes the overall level.
    """
    # Outliers have their own test. Here they would only pass for a great deal of noise.
    is_outlier = np.abs(fit.residuals) > OUTLIER_SIGMAS * sigma
    tamed = np.where(is_outlier, np.copysign(2 * sigma, fit.residuals), fit.residuals)
    series = (fit.levels - fit.levels[0]).repeat(fit.lengths) + tamed

    points = len(series)
    angles = np.arange(1, points) * (np.pi / points)
    unit_steps = np.sin(fit.changes[:, None] * angles) / (-2 * np.sin(angles / 2))
    transformed = (np.fft.rfft(series, 2 * points)[1:points] * np.exp(-0.5j * angles)).real
    terms = np.vstack((unit_steps, transformed)) * math.sqrt(2 / points)
    drift = (1 - _MEMORY**2) / (1 + _MEMORY**2 - 2 * _MEMORY * np.cos(angles))
    spectra = 1 - _SHARE + _SHARE * drift
    return (terms / spectra[:, None]) @ terms.T, _LOG_PRIORS - np.log(spectra).sum(axis=1) / 2
