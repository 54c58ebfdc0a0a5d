"""The stopping rule: when a kernel has enough samples."""

import math
import statistics
from collections.abc import Sequence

MIN_SAMPLES = 3
MAX_SAMPLES = 400
_MIN_SAMPLES_TO_CONVERGE = 12
# Events tick coarsely, so a few samples of a short kernel can agree by chance.
_MIN_SECONDS_TO_CONVERGE = 0.04
_TARGET_UNCERTAINTY = 0.001


def uncertainty(samples: Sequence[float]) -> float:
    """Half the median's 95% confidence interval, over the median. Rank-based: no model of noise."""
    ordered, count = sorted(samples), len(samples)
    low = max(0, math.floor((count - 1) / 2 - 0.98 * math.sqrt(count)))
    return (ordered[count - 1 - low] - ordered[low]) / 2 / statistics.median(ordered)


def has_converged(samples: Sequence[float], spent_s: float) -> bool:
    enough = len(samples) >= _MIN_SAMPLES_TO_CONVERGE and spent_s >= _MIN_SECONDS_TO_CONVERGE
    return enough and uncertainty(samples) <= _TARGET_UNCERTAINTY


def is_over_budget(samples: Sequence[float], spent_s: float, budget_s: float) -> bool:
    return len(samples) >= MAX_SAMPLES or (len(samples) >= MIN_SAMPLES and spent_s >= budget_s)
