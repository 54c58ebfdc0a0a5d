"""Decide when a series is back at the level that it left."""

import math
from dataclasses import dataclass

from kernelwatch_app.regressions.points import Point, Shift
from kernelwatch_app.stats.noise import relative_effect

_STEADY_POINTS = 3


@dataclass(frozen=True)
class OldLevel:
    before: float
    after: float
    noise: float
    least_effect: float

    def is_back(self, value: float) -> bool:
        """At the old level or better. Undoing half of a large slowdown is no fix."""
        step = relative_effect(self.before, self.after)
        slack = max(self.least_effect, 3 * self.noise, math.log1p(abs(step)) / 10)
        left = relative_effect(self.before, value) * math.copysign(1, step)
        return left < min(slack, abs(step) / 2)

    def returning_shift(self, later: list[Shift]) -> Point | None:
        for shift in later:
            if shift.after is not None and not shift.worse and self.is_back(shift.after):
                return shift.first
        return None

    def returning_index(self, points: list[Point], start: int, *, by_code: bool) -> int | None:
        """Where a confirmed change ends. If code caused it, one point from new code is enough."""
        for index in range(start + 1, len(points)):
            point = points[index]
            if not self.is_back(point.value):
                continue
            ahead = points[index : index + _STEADY_POINTS]
            if by_code and point.source != points[index - 1].source:
                same = [self.is_back(each.value) for each in ahead if each.source == point.source]
                if 2 * sum(same) >= len(same):
                    return index
            elif sum(self.is_back(each.value) for each in ahead) == _STEADY_POINTS:
                return index
        return None
