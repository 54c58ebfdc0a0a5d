"""Chooses which points of a long history to draw."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from kernelwatch_app.stats.noise import Floats, relative_scale

_LEVEL_REACH = 3
_KEPT_PER_STRETCH = 5
MIN_POINTS = 2 + _KEPT_PER_STRETCH


def thin(values: Sequence[float | None], notable: Sequence[int], limit: int) -> list[int]:
    """At most `limit` indices, rising. `notable` scores each point; 0 is an ordinary one.

    Beside the two ends, each stretch keeps its lowest and its highest value, the points on either
    side of its likeliest step, and its most notable point. The room that is left goes to the
    points that stand out most, since one stretch may hold several spikes or steps.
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
    known = np.flatnonzero(~np.isnan(numbers))
    for index in known[np.argsort(-_prominence(numbers[known]), kind="stable")].tolist():
        if len(kept) == limit:
            break
        kept.add(index)
    return sorted(kept)


def _prominence(values: Floats) -> Floats:
    """How far each point lies from the level around it, or how far that level moves beside it."""
    if not len(values):
        return values
    points = relative_scale(values)
    around = sliding_window_view(np.pad(points, _LEVEL_REACH, "reflect"), 2 * _LEVEL_REACH + 1)
    level = np.median(around, axis=1)
    moves = np.pad(np.abs(np.diff(level)), 1)
    prominence: Floats = np.max([np.abs(points - level), moves[:-1], moves[1:]], axis=0)
    return prominence


def _landmarks(values: Floats) -> list[int]:
    if len(values) < 2:
        return list(range(len(values)))
    scaled = values / (np.abs(values).max() or 1)
    # The running sum of departures from the mean turns where the level does.
    before_step = int(np.abs(np.cumsum(scaled - scaled.mean())[:-1]).argmax())
    return [int(values.argmin()), int(values.argmax()), before_step, before_step + 1]
