"""Propose changes: the best fit of flat levels, in which an outlier costs a fixed amount."""

import math

import numpy as np

from kernelwatch_app.stats.noise import Floats, Indices

# Three sigma, squared.
OUTLIER_COST = 9.0
# These two bound the work.
MAX_LEVELS = 128
BLOCK = 128


def propose_changes(points: Floats, plausible_levels: Floats, sigma: float) -> Indices:
    """The changes that minimise capped squared error plus Schwarz's penalty for each.

    This is generous on purpose: later tests only take changes away.
    """
    while len(half_sigmas := np.unique(np.rint(plausible_levels * (2 / sigma)))) > MAX_LEVELS:
        sigma *= 2
    loss = np.minimum(np.square(points / sigma - half_sigmas[:, None] / 2), OUTLIER_COST)
    spent = np.zeros((len(loss), len(points) + 1))
    np.cumsum(loss, axis=1, out=spent[:, 1:])
    best, last_levels = _best_prefixes(spent, penalty=2 * math.log(len(points)))
    changes: list[int] = []
    end = len(points)
    while end := int((best[:end] - spent[last_levels[end], :end]).argmin()):
        changes.append(end)
    return np.array(changes[::-1], dtype=np.intp)


def _best_prefixes(spent: Floats, penalty: float) -> tuple[Floats, Indices]:
    """For every prefix, the cost of its best partition and the level on which that ends.

    `spent[g, t]` is the loss of the first t points at level g. The usual recurrence takes one
    point at a time, which is slow in Python. Here each sweep over a block allows one more change
    inside it, until no cost falls; the result is the same.
    """
    best: Floats = spent.min(axis=0) + penalty
    best[0] = 0
    last_levels = np.zeros(len(best), dtype=np.intp)
    earlier_entry = np.zeros((len(spent), 1))
    for start in range(1, len(best), BLOCK):
        block, costs = spent[:, start : start + BLOCK], best[start : start + BLOCK]
        np.minimum(costs, (block + earlier_entry).min(axis=0) + penalty, out=costs)
        while True:
            entry = np.minimum(np.minimum.accumulate(costs - block, axis=1), earlier_entry)
            by_level = block + entry
            improved = by_level.min(axis=0) + penalty
            if (costs - improved).max() < 1e-6:
                break
            np.minimum(costs, improved, out=costs)
        last_levels[start : start + BLOCK] = by_level.argmin(axis=0)
        earlier_entry = entry[:, -1:]
    return best, last_levels
