"""Drop changes that a run of outliers, or a stay in a second clock state, would explain."""

import math

import numpy as np
from numpy.typing import NDArray

from kernelwatch_app.stats.density import UNSEEN, bandwidth, likeness, sightings
from kernelwatch_app.stats.fit import Fit
from kernelwatch_app.stats.noise import OUTLIER_SIGMAS, Floats

# Three points may start a level. If it then ends, it was a burst.
MIN_NEWEST_POINTS = 3
MIN_POINTS = 4
# A shorter trip out and back may be an excursion, so it counts as one when judging the others.
TRIP_POINTS = 8
# Prior odds against a change in a series that has shown no outlier.
ODDS_AGAINST = 12
# Prior chance that an outlier repeats, and how many outliers that belief is worth.
STICKINESS, STICKINESS_WEIGHT = 0.2, 4
# Clock states are seldom further apart than this.
CLOCK_GAP = 0.2
# Points further from the change add only work.
JUDGED_POINTS, NEARBY_POINTS = 40, 150


def drop_excursions(fit: Fit, sigma: float, least_step: float) -> Fit:
    """Merge segments until every step is large enough and is likelier than an excursion."""
    while len(fit.changes) and (weak := _weak_changes(fit, sigma, least_step)):
        # Dropping a change alters both its neighbours, so they wait to be judged again.
        dropped: set[int] = set()
        for change in weak:
            if change - 1 not in dropped and change + 1 not in dropped:
                dropped.add(change)
        fit = Fit(fit.points, np.delete(fit.changes, list(dropped)))
    return fit


def _weak_changes(fit: Fit, sigma: float, least_step: float) -> list[int]:
    """The changes to drop, weakest first."""
    sizes = np.abs(fit.steps).tolist()
    if small := [change for change, size in enumerate(sizes) if size < least_step]:
        return sorted(small, key=sizes.__getitem__)

    lengths, last = fit.lengths.tolist(), len(sizes)
    sides = [(k + 1, k) if lengths[k + 1] <= lengths[k] else (k, k + 1) for k in range(last)]
    doubted = [
        (short, long)
        for short, long in sides
        if lengths[short] < (MIN_NEWEST_POINTS if short == last else MIN_POINTS)
    ]
    if not doubted:
        residuals = _with_trips_as_outliers(fit)
        doubted = [pair for pair in sides if _log_odds(fit, residuals, *pair, sigma) < 0]
    # A doubted segment joins whichever neighbour is closer in level.
    return [
        min((k for k in (short - 1, short) if 0 <= k < last), key=sizes.__getitem__)
        for short, _ in sorted(doubted, key=lambda pair: lengths[pair[0]])
    ]


def _with_trips_as_outliers(fit: Fit) -> Floats:
    """Residuals in which several stays in a second state cannot hide each other."""
    out, back = fit.steps[:-1], -fit.steps[1:]
    height = np.where(np.abs(out) < np.abs(back), out, back)
    # A kernel under work also moves often, but far, and seldom back to where it was.
    is_state = (np.abs(out - back) < np.abs(height)) & (np.abs(height) < CLOCK_GAP)
    heights = np.zeros(len(fit.lengths))
    heights[1:-1] = height * (is_state & (fit.lengths[1:-1] < TRIP_POINTS))
    return fit.residuals + heights.repeat(fit.lengths)


def _log_odds(fit: Fit, residuals: Floats, short: int, long: int, sigma: float) -> float:
    """Log odds that segment `short` is a level of its own, not an excursion from `long`.

    Both accounts predict its points in turn, from the residuals elsewhere and from the points
    already predicted. One centres those residuals on the segment's level, the other on `long`'s.
    """
    start, end = int(fit.edges[short]), int(fit.edges[short + 1])
    own = fit.residuals[start:end][:: short - long][:JUDGED_POINTS]
    seen = np.concatenate((residuals[:start][-NEARBY_POINTS:], residuals[end:][:NEARBY_POINTS]))
    step = float(fit.levels[short] - fit.levels[long])
    points = len(seen) + len(own)
    width = max(bandwidth(sigma, points), abs(step) / 8)

    as_level, as_excursion = sightings(own, seen, width), sightings(own + step, seen, width)
    repeats = likeness(own, own, width).cumsum(axis=1).diagonal() - 1
    sticky = _stickiness(np.abs(seen - step) < abs(step) / 2)
    ratios = sticky + (1 - sticky) * (as_excursion + repeats) / (as_level + repeats)

    # One point must enter the excursion and cannot lean on the others; take the most typical.
    # A real step would seldom land just where outliers are known to lie: that is a coincidence.
    entry = as_level.argmax()
    coincidence = min(abs(step) / sigma / 2, 10)
    ratios[entry] = (UNSEEN + coincidence * as_excursion[entry]) / as_level[entry]

    # A series that has had outliers is likelier to have more, of any size.
    outliers = min(int(np.count_nonzero(np.abs(seen) > OUTLIER_SIGMAS * sigma)), 10)
    prior = (1 + (step / CLOCK_GAP) ** 2) / (ODDS_AGAINST * points * (1 + 2 * outliers))
    return math.log(prior) - float(np.log(ratios).sum())


def _stickiness(visits: NDArray[np.bool_]) -> float:
    """How much more often than by chance one visit follows another."""
    count = np.count_nonzero(visits)
    by_chance = count * count / len(visits)
    excess = np.count_nonzero(visits[1:] & visits[:-1]) - by_chance
    believed = STICKINESS * STICKINESS_WEIGHT
    return max(0.0, float((excess + believed) / (count - by_chance + STICKINESS_WEIGHT)))
