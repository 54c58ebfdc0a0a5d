"""Describe each change by the levels on its two sides."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kernelwatch_app.stats.fit import Fit
from kernelwatch_app.stats.noise import Floats, median, relative_effect, relative_scale, spread


@dataclass(frozen=True)
class Step:
    """One change. Levels are medians, in the series' own unit."""

    index: int
    before: float
    after: float
    noise: float  # relative sigma: 0.003 is 0.3%

    @property
    def effect(self) -> float:
        """Signed and relative: 0.03 when the value rose by 3%."""
        return relative_effect(self.before, self.after)


def levels(values: Sequence[float], changes: Sequence[int]) -> list[Step]:
    """The step at each change, each side reaching to the neighbouring change."""
    if not changes:
        return []
    raw = np.asarray(values, dtype=np.float64)
    segments = [part[np.isfinite(part)] for part in np.split(raw, changes)]
    if min(changes) < 1 or not all(map(len, segments)):
        raise ValueError(
            f"changes {list(changes)} must ascend and have a value on each side,"
            f" in a series of {len(raw)}"
        )
    return [
        Step(index, median(before), median(after), _noise(before, after))
        for index, (before, after) in zip(changes, pairwise(segments), strict=True)
    ]


def _noise(before: Floats, after: Floats) -> float:
    points = relative_scale(np.concatenate((before, after)))
    return spread(Fit(points, np.array([len(before)])).residuals)
