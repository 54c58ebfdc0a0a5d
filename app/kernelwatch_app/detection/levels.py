"""Where a series is now: the levels that it has held since a given place."""

import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

import numpy as np

from kernelwatch_app.detection.onsets import Cause, Onset, creep_onset, onset_between, step_onset
from kernelwatch_app.detection.points import Point, index_at
from kernelwatch_app.detection.spans import Place
from kernelwatch_app.stats.changepoints import find_changes
from kernelwatch_app.stats.noise import Floats, jitter, median, relative_effect, relative_scale
from kernelwatch_app.stats.shape import is_step, noise_around

LASTING_POINTS = 5
"""This many points in a row, all clearly off, are a level whatever statistics make of them."""
_RETURNING_POINTS = 3
_CLEAR_SIGMAS = 3.5
# A start that statistics place this close to a known one is that one.
_SAME_START_POINTS = 3
_LEVEL_POINTS, _YOUNG_POINTS = 20, 10
# A series that has made this many like trips, and come back, makes them by habit.
_HABIT_TRIPS = 3
_TRIP_LENGTHS = range(2, 11)


@dataclass(frozen=True)
class Level:
    value: float
    before: float
    """What the series read just before it."""
    noise: float
    """Run-to-run relative sigma."""
    points: int
    start: Place
    result_id: int
    """Of its first point."""
    onset: Onset | None
    """None if nothing came before it."""
    live: bool

    @property
    def error(self) -> float:
        """The relative standard error of `value`, a median."""
        return 1.25 * self.noise / math.sqrt(self.points)


@dataclass(frozen=True)
class Proof:
    """What measuring a slow point again showed."""

    cause: Cause
    base: float
    head: float


class Trend:
    """The points at which a series worked, oldest first. There is at least one."""

    def __init__(
        self,
        points: list[Point],
        least_effect: float,
        proofs: Mapping[int, Proof],
        seen: Collection[int],
    ) -> None:
        """`proofs` is by result. `seen` has the results at which levels were seen to begin."""
        self.points, self.least_effect = points, least_effect
        self.values = [point.value for point in points]
        self._seen = seen
        self.steps = find_changes(self.values, least_effect=least_effect)
        self._proofs = {
            index: proofs[point.result_id]
            for index, point in enumerate(points if proofs else ())
            if index and point.result_id in proofs
        }

    def first_value(self) -> float:
        """The level at the start. Of two points, nothing tells which is the odd one."""
        if len(self.points) > _LEVEL_POINTS:
            return self._median(0, min([_YOUNG_POINTS, *self.steps]))
        return self._median(0, 3 if len(self.points) >= 3 else 1)

    def settled_value(self, since: Place) -> Level | None:
        """The level that began at `since`, from more points than it was first known by."""
        start = index_at(self.points, since)
        if len(self.points) - start > _LEVEL_POINTS:
            return None
        end = min([start + _YOUNG_POINTS, len(self.points), *self._starts_after(start)])
        if end - start < LASTING_POINTS:
            return None
        # A step among these points that nobody has found yet must not pass for their noise.
        return self._level(start, end, jitter(self._scaled))

    def found_since(
        self, since: Place, wanted: Callable[[float, float], bool] | None = None
    ) -> list[Level]:
        """The levels after that one which statistics, or measuring again, have found.

        `wanted` is asked of each move, with the values before and after it.
        """
        first = index_at(self.points, since)
        edges = [first, *self._starts_after(first), len(self.points)]
        return [
            self._begun(start, end, earlier=earlier)
            for earlier, start, end in zip(edges, edges[1:], edges[2:], strict=False)
            if wanted is None or wanted(self._median(earlier, start), self._median(start, end))
        ]

    def departure(
        self, since: Place, known: float, *, back_to: float | None, by_code: bool
    ) -> Level | None:
        """The newest points, if enough of them in a row are clearly away from `known`.

        Statistics take a step for outliers when the series has had outliers of that size, and a
        creep for wander. This check has no such doubts, and so bounds how late news can be.
        """
        least = self.least_effect
        if back_to is not None:
            least = min(least, abs(relative_effect(known, back_to)) / 2)
        if abs(relative_effect(known, self.values[-1])) <= least:
            return None
        sign, count = math.copysign(1, self.values[-1] - known), len(self.points)
        away = [sign * relative_effect(known, value) for value in self.values]
        start = index_at(self.points, since)
        noise = self._noise_before(_start_of_tail(away, least), start)
        index = _start_of_tail(away, max(least, _CLEAR_SIGMAS * noise))
        if index == count:
            return None
        # What came before the known level cannot be a departure from it.
        index = max(index, start) if start < count else index
        value = self._median(index, count)
        needed, earlier = LASTING_POINTS, away[:index]
        if back_to is not None and abs(value - back_to) < abs(value - known):
            new_code = index and self.points[index].source != self.points[index - 1].source
            needed = 1 if by_code and new_code else _RETURNING_POINTS
            # Before the present level, the old one was no trip.
            earlier = away[start:index]
        half = sign * relative_effect(known, value) / 2
        if count - index < max(needed, _beyond_habit(earlier, half)):
            return None
        index = max(_start_of_tail(away[:index], half), min(index, start + 1))
        if not index:
            return self._level(0, count)
        level = self._begun(index, count, earlier=start if start < index else 0)
        if level.onset and level.onset.gradual:
            level = self._level(max(index, count - LASTING_POINTS), count)
            return replace(level, onset=creep_onset(self.points, count, known, level.value))
        return level

    def present(self, since: Place) -> Level:
        """The newest points of the level that began at `since`."""
        count = len(self.points)
        start = max(index_at(self.points, since), count - _LEVEL_POINTS)
        return self._level(min(start, count - 1), count)

    def _starts_after(self, start: int) -> list[int]:
        proved = [index for index in self._proofs if index > start]
        found = [
            index
            for index in self.steps
            if index > start
            and all(abs(index - each) >= _SAME_START_POINTS for each in (start, *proved))
        ]
        return sorted(proved + found)

    def _level(self, start: int, end: int, noise: float | None = None) -> Level:
        first, value = self.points[start], self._median(start, end)
        return Level(
            value=value,
            before=value,
            noise=self._noise if noise is None else noise,
            points=end - start,
            start=first.run.place,
            result_id=first.result_id,
            onset=None,
            live=any(point.run.live for point in self.points[start:end]),
        )

    def _begun(self, start: int, end: int, *, earlier: int) -> Level:
        """A level with its onset. The one before it began at `earlier`."""
        is_edge = start in self._edges
        noise = None if is_edge else noise_around(self._scaled, [*self._edges, start])
        level = self._level(start, end, noise)
        before = self._median(max(earlier, start - _LEVEL_POINTS), start)
        if proof := self._proofs.get(start):
            # Where the points before are of several levels, the ratio is to the base's own.
            value, base, own = level.value, before, self.values[start - 1]
            if abs(relative_effect(before, own)) > self.least_effect:
                base = min(before, own, key=lambda each: abs(each - proof.base))
            if end - start < _RETURNING_POINTS:
                # The pair was interleaved, so its ratio is better than the history's first point.
                ratio = proof.head / proof.base
                value = base * ratio if proof.cause == "code" else proof.head
            onset = onset_between(self.points[start - 1], self.points[start], proof.cause)
            return replace(level, value=value, before=before, onset=replace(onset, confirmed=True))
        if is_step(self._scaled[earlier:start], self._scaled[start:end]):
            onset = step_onset(
                self.points, start, range(earlier, end), before, level.value, level.noise
            )
        else:
            onset = creep_onset(self.points, end, before, level.value)
        return replace(level, before=before, onset=onset)

    def _median(self, start: int, end: int) -> float:
        return median(np.array(self.values[start:end]))

    def _noise_before(self, end: int, start: int) -> float:
        """A short history understates its noise, so then all the points count."""
        if end < _YOUNG_POINTS:
            return noise_around(self._scaled, [*self._edges, start, end]) * (
                1 + 2 / len(self.points)
            )
        return noise_around(self._scaled[:end], [*self._edges, start])

    @cached_property
    def _scaled(self) -> Floats:
        return relative_scale(np.array(self.values))

    @cached_property
    def _noise(self) -> float:
        return noise_around(self._scaled, self._edges)

    @cached_property
    def _edges(self) -> list[int]:
        """Statistics forget a short level, and would count it as noise."""
        seen = [index for index, each in enumerate(self.points) if each.result_id in self._seen]
        return [*self.steps, *self._proofs, *seen]


def _start_of_tail(away: list[float], limit: float) -> int:
    """Where the points start that are all beyond `limit`, up to the last."""
    return next((index + 1 for index in reversed(range(len(away))) if away[index] <= limit), 0)


def _beyond_habit(away: list[float], limit: float) -> int:
    """How long a stay beyond `limit` must last to be more than the series' usual trips."""
    trips = [len(list(run)) for beyond, run in groupby(each > limit for each in away) if beyond]
    trips = [length for length in trips if length in _TRIP_LENGTHS]
    # Trips that all lasted were changes and their reverts. A second clock state has brief ones too.
    is_habit = len(trips) >= _HABIT_TRIPS and min(trips) < LASTING_POINTS
    return max(trips) + 2 if is_habit else 0
