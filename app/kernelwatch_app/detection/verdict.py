"""What a second, interleaved measurement says about a point that looked slow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from kernelwatch_app.stats.noise import relative_effect

Verdict = Literal["code", "environment", "noise"]


@dataclass(frozen=True)
class Measured:
    """One variant's value in the confirming run."""

    value: float
    samples: Sequence[float] = ()

    @property
    def error(self) -> float:
        """The relative standard error of the median."""
        if len(self.samples) < 4:
            return 0.0
        low, high = np.percentile(self.samples, [25, 75])
        return float(0.93 * (high - low) / math.sqrt(len(self.samples)) / abs(self.value))


@dataclass(frozen=True)
class Suspicion:
    """Why a point is measured again."""

    level: float
    """What the series read before."""
    value: float
    noise: float
    """Run-to-run relative sigma."""
    least_effect: float


def verdict_of(
    suspicion: Suspicion, base: Measured, head: Measured, *, same_source: bool
) -> Verdict:
    step = relative_effect(suspicion.level, suspicion.value)
    half_step = abs(step) / 2

    def worsening(before: float, after: float) -> float:
        return math.copysign(1, step) * relative_effect(before, after)

    # Interleaving cancels what drifts between runs, so the pair may show less than the history can.
    paired = max(
        suspicion.least_effect,
        3 * math.hypot(base.error, head.error),
        min(half_step, 3 * suspicion.noise),
    )
    if not same_source and worsening(base.value, head.value) >= paired:
        return "code"
    of_both = min(worsening(suspicion.level, each.value) for each in (base, head))
    return "environment" if of_both >= max(suspicion.least_effect, half_step) else "noise"
