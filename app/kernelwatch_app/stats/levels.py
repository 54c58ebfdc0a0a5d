"""Describe each change by the levels on its two sides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kernelwatch_app.stats.noise import jitter, relative_effect, relative_scale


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
    raw = np.asarray(values, dtype=np.float64)
    pieces = [piece[np.isfinite(piece)] for piece in np.split(raw, list(changes))]
    return [
        Step(
            index,
            float(np.median(before)),
            float(np.median(after)),
            jitter(relative_scale(np.concatenate((before, after)))),
        )
        for index, before, after in zip(changes, pieces, pieces[1:], strict=False)
    ]
