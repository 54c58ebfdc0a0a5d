"""When a kernel has been sampled enough."""

import math
import statistics
from collections.abc import Sequence

LEAST_SAMPLES = 3
MOST_SAMPLES = 400
_ENOUGH_SAMPLES = 12
# Events tick coarsely, so a few samples of a short kernel can agree by chance.
_ENOUGH_SECONDS = 0.04
_TIGHT = 0.001


def uncertainty(samples: Sequence[float]) -> float:
    """Half the median's 95% interval over the median. It rests on ranks, so on no distribution."""
    ordered, count = sorted(samples), len(samples)
    low = max(0, math.floor((count - 1) / 2 - 0.98 * math.sqrt(count)))
    return (ordered[count - 1 - low] - ordered[low]) / 2 / statistics.median(ordered)


def is_tight(samples: Sequence[float], spent_s: float) -> bool:
    enough = len(samples) >= _ENOUGH_SAMPLES and spent_s >= _ENOUGH_SECONDS
    return enough and uncertainty(samples) <= _TIGHT


def is_exhausted(samples: Sequence[float], spent_s: float, budget_s: float) -> bool:
    return len(samples) >= MOST_SAMPLES or (len(samples) >= LEAST_SAMPLES and spent_s >= budget_s)
