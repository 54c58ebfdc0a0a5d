"""Chooses which points of a long history to draw."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_KEPT_PER_STRETCH = 5
FEWEST_POINTS = 2 + _KEPT_PER_STRETCH


def thin(values: Sequence[float | None], notable: Sequence[int], limit: int) -> list[int]:
    """At most `limit` indices, rising. `notable` scores each point; 0 is an ordinary one.

    Beside the two ends, each stretch keeps its lowest and its highest value, the points on either
    side of its likeliest step, and its most notable point.
    """
    if len(values) <= limit:
        return list(range(len(values)))
    numbers, scores = np.array(values, dtype=float), np.asarray(notable)
    stretches = (limit - 2) // _KEPT_PER_STRETCH
    kept = {0, len(values) - 1}
    for start, end in pairwise(np.linspace(0, len(values), stretches + 1, dtype=int).tolist()):
        if scores[start:end].any():
            kept.add(start + int(scores[start:end].argmax()))
        # Each stretch overlaps the one before, so that a step between the two lies within one.
        first = max(start - 1, 0)
        known = first + np.flatnonzero(~np.isnan(numbers[first:end]))
        kept.update(known[_landmarks(numbers[known])].tolist())
    return sorted(kept)


def _landmarks(values: NDArray[np.float64]) -> list[int]:
    if len(values) < 2:
        return list(range(len(values)))
    scaled = values / (np.abs(values).max() or 1)
    # The running sum of departures from the mean turns where the level does.
    before_step = int(np.abs(np.cumsum(scaled - scaled.mean())[:-1]).argmax())
    return [int(values.argmin()), int(values.argmax()), before_step, before_step + 1]
