"""Judge the newest point alone, to decide whether it is worth measuring again."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kernelwatch_app.stats.changepoints import LEAST_EFFECT, find_changes
from kernelwatch_app.stats.noise import jitter, relative_effect, relative_scale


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
    if len(values) < 3:
        return None
    start = [0, *find_changes(values[:-1], least_effect=least_effect)][-1]
    current = np.asarray(values[start:], dtype=np.float64)
    level = float(np.median(current[:-1]))
    effect = relative_effect(level, values[-1])
    noise = jitter(relative_scale(current)[:-1])
    return Departure(level, effect, noise) if abs(effect) >= max(least_effect, 4 * noise) else None
