"""Decide when a series is back at the level that it left."""

import math
from dataclasses import dataclass
from statistics import median

from kernelwatch_app.regressions.judging.points import Point, Shift
from kernelwatch_app.stats.noise import relative_effect

_STEADY_POINTS = 3
_LEVEL_POINTS = 20
# A level is a median, and so is known better than a point.
_POINT_SIGMAS, _LEVEL_SIGMAS = 3, 1


@dataclass(frozen=True)
class OldLevel:
    before: float
    after: float
    noise: float
    least_effect: float

    def is_back(self, value: float, sigmas: float = _POINT_SIGMAS) -> bool:
        """At the old level or better. Undoing half of a large slowdown is no fix."""
        step = relative_effect(self.before, self.after)
        slack = max(self.least_effect, sigmas * self.noise, math.log1p(abs(step)) / 10)
        left = relative_effect(self.before, value) * math.copysign(1, step)
        return left < min(slack, abs(step) / 2)

    def returning_shift(self, later: list[Shift]) -> Point | None:
        for shift in later:
            if (
                shift.after is not None
                and not shift.worse
                and self.is_back(shift.after, _LEVEL_SIGMAS)
            ):
                return shift.first
        return None

    def gradual_return(self, points: list[Point]) -> Point | None:
        """The newest point, if the series has come back with no step to show for it."""
        recent = [point.value for point in points[-_LEVEL_POINTS:]]
        back = len(recent) == _LEVEL_POINTS and self.is_back(median(recent), _LEVEL_SIGMAS)
        return points[-1] if back else None

    def end_of_burst(self, points: list[Point]) -> Point | None:
        """`points` start at the change. Statistics forget a level that lasted only a few points."""
        back = [self.is_back(point.value) for point in points]
        length = back.index(True) if any(back) else 0
        ended = length >= _STEADY_POINTS and all(back[length : length + _STEADY_POINTS])
        return points[length] if ended else None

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
