"""Judge the newest point alone, to decide whether it is worth measuring again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kernelwatch_app.stats.changepoints import LEAST_EFFECT, find_changes
from kernelwatch_app.stats.fit import Fit
from kernelwatch_app.stats.noise import (
    Floats,
    median,
    noise_floor,
    relative_effect,
    relative_scale,
    spread,
)

MIN_EARLIER_POINTS = 3
RECENT_POINTS = 100
OFF_SIGMAS = 4
# A short history is taken to be calm, with this noise, a belief worth this many points.
PRIOR_SIGMA, PRIOR_WEIGHT = 0.005, 2
# A series that has made a like move twice, and on this share of its points, does so by habit.
HABIT_SHARE = 0.04


@dataclass(frozen=True)
class Departure:
    """How the newest point lies against the level that held before it."""

    level: float  # median, in the series' own unit
    effect: float  # signed and relative: 0.03 when the point is 3% above the level
    noise: float  # relative sigma


def newest_looks_off(
    values: Sequence[float], *, least_effect: float = LEAST_EFFECT
) -> Departure | None:
    """The newest point's departure from the current level, or None if it is nothing unusual."""
    least_sigma = noise_floor(least_effect)
    raw = np.asarray(values[-RECENT_POINTS:], dtype=np.float64)
    recent = raw[np.isfinite(raw)]
    if len(recent) <= MIN_EARLIER_POINTS or not math.isfinite(raw[-1]):
        return None
    points = relative_scale(recent)
    changes = find_changes(recent[:-1].tolist(), least_effect=least_effect)
    fit = Fit(points[:-1], np.array(changes, dtype=np.intp))
    move = float(points[-1] - fit.levels[-1])
    if abs(move) < max(math.log1p(least_effect), least_sigma):
        return None

    # Like points just before this one may be the same step, and must not excuse it.
    is_alike = np.abs(fit.residuals - move) < abs(move) / 3
    settled = len(is_alike) - int(is_alike[::-1].argmin())
    noise = _noise(fit.residuals[:settled], min(PRIOR_SIGMA, least_effect / 3))
    is_habit = is_alike[:settled].sum() >= max(2, HABIT_SHARE * settled)
    if is_habit or abs(move) < OFF_SIGMAS * noise:
        return None
    level = median(recent[fit.edges[-2] : -1])
    return Departure(level, relative_effect(level, float(recent[-1])), noise)


def _noise(residuals: Floats, prior_sigma: float) -> float:
    """Sigma, allowing for how little a few points tell."""
    sigma, freedom = spread(residuals), len(residuals) - 1
    if sigma > 1.5 * prior_sigma:
        # Plainly no calm series, so the prior must not pull its noise down.
        return sigma * (1 + 2 / len(residuals))
    squares = freedom * sigma**2 + PRIOR_WEIGHT * prior_sigma**2
    return math.sqrt(squares / (freedom + PRIOR_WEIGHT))
