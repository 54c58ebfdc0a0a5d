"""Find where a series moves to a new level. docs/detection.md explains the method."""

import math
from collections.abc import Sequence

import numpy as np

from kernelwatch_app.stats.drift import changes_beyond_drift
from kernelwatch_app.stats.excursions import MIN_NEWEST_POINTS, MIN_POINTS, drop_excursions
from kernelwatch_app.stats.fit import Fit
from kernelwatch_app.stats.noise import (
    Floats,
    jitter,
    medians_of_three,
    noise_floor,
    relative_scale,
)
from kernelwatch_app.stats.partition import propose_changes
from kernelwatch_app.stats.placement import place_changes

LEAST_EFFECT = 0.015
# A longer series is judged a stretch at a time, which keeps time and memory linear.
STRETCH_POINTS, CONTEXT_POINTS = 1000, 200


def find_changes(values: Sequence[float], *, least_effect: float = LEAST_EFFECT) -> list[int]:
    """Indices at which a new level starts, in order. NaN and infinities are passed over.

    Two levels differ when the greater exceeds the lesser by `least_effect`: 0.015 is 1.5%.
    """
    least_sigma = noise_floor(least_effect)
    least_step = max(math.log1p(least_effect), least_sigma)
    raw = np.asarray(values, dtype=np.float64)
    finite = np.flatnonzero(np.isfinite(raw))
    if len(finite) < MIN_POINTS + MIN_NEWEST_POINTS:
        return []
    points = relative_scale(raw[finite])
    changes: list[int] = []
    for start in range(0, len(points), STRETCH_POINTS):
        offset, end = max(start - CONTEXT_POINTS, 0), start + STRETCH_POINTS
        found = _changes_in(points[offset : end + CONTEXT_POINTS], least_step, least_sigma)
        changes += [offset + index for index in found if start <= offset + index < end]
    return [int(finite[index]) for index in changes]


def _changes_in(points: Floats, least_step: float, least_sigma: float) -> list[int]:
    smooth = medians_of_three(points)
    if smooth.max() - smooth.min() < least_step:
        return []
    # Few points understate the noise more often than they overstate it.
    sigma = max(jitter(points) * (1 + 2 / len(points)), least_sigma)
    changes = propose_changes(points, smooth, sigma)
    while len(changes):
        fit = drop_excursions(Fit(points, changes), sigma, least_step)
        if not len(fit.changes):
            break
        changes = changes_beyond_drift(fit, sigma, least_sigma)
        if len(changes) == len(fit.changes):
            return place_changes(fit, sigma, least_step)
    return []
