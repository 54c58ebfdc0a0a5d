"""Choose the points that are worth measuring again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from kernelwatch_app.detection.levels import Level, Proof, Trend
from kernelwatch_app.detection.points import Point, index_at
from kernelwatch_app.detection.tables import ConfirmationRow
from kernelwatch_app.detection.verdict import Suspicion
from kernelwatch_app.stats.newest import newest_looks_off
from kernelwatch_app.stats.noise import relative_effect

_RECENT_POINTS = 50
# A series whose suspects keep proving innocent is left to statistics, unless it moves much further.
_MAX_DISMISSALS, _DISMISSAL_POINTS = 3, 10


@dataclass(frozen=True)
class Suspect:
    point: Point
    base: Point
    """The last good point whose source is at hand."""
    suspicion: Suspicion


class Suspects:
    """What has been measured again in one series, and what should be."""

    def __init__(
        self, points: list[Point], confirmations: Mapping[int, ConfirmationRow], sign: int
    ) -> None:
        """`confirmations` is by result. `sign` is 1 where higher is worse, else -1."""
        self._confirmations, self._sign = confirmations, sign
        self._overtaken = {
            point.result_id
            for previous, point in pairwise(points if confirmations else ())
            if (row := confirmations.get(point.result_id))
            and previous.result_id != row.base_result_id
            and abs(previous.value - row.value) < abs(previous.value - row.level)
        }
        """An earlier commit has since been measured, and is as slow: the step is not here."""
        self.waiting = any(each.outcome == "waiting" for each in confirmations.values())
        # Only for a while: later, such points teach the statistics what this series' outliers are.
        self.dismissed = {
            each.result_id: each.value
            for each in points[-_DISMISSAL_POINTS:]
            if each.result_id in confirmations and confirmations[each.result_id].outcome == "noise"
        }

    def may_be_code(self, earlier: Point, later: Point) -> bool:
        """New source reads worse, and measuring both on one card has not cleared it."""
        if not (earlier.run.measured and later.run.measured) or earlier.source == later.source:
            return False
        row = self._confirmations.get(later.result_id)
        is_worse = self._sign * (later.value - earlier.value) > 0
        return is_worse and (row is None or row.outcome not in ("environment", "noise"))

    def proofs(self, *, pooled: bool) -> dict[int, Proof]:
        """In a pool, the second measurement may have been slow only for being on another card."""
        return {
            result_id: Proof(row.outcome, row.base_s, row.head_s)
            for result_id, row in self._confirmations.items()
            if (row.outcome == "code" or (row.outcome == "environment" and not pooled))
            and row.base_s
            and row.head_s
            and result_id not in self._overtaken
        }

    def at_start_of(self, trend: Trend, level: Level) -> Suspect | None:
        """A step that statistics found first, because its runs came in a burst."""
        suspicion = Suspicion(level.before, level.value, level.noise, trend.least_effect)
        return self._suspect(trend.points, index_at(trend.points, level.start), suspicion)

    def at_end_of(self, trend: Trend, level_starts: Collection[int]) -> Suspect | None:
        """The first of the slow points that end the series, if it ends in any.

        `level_starts` has the results at which a level is known to have begun.
        """
        newest, least_effect = trend.points[-1], trend.least_effect
        if not (newest.run.measured and newest.run.live):
            return None
        steps = {trend.points[index].result_id for index in trend.steps}
        values = _at_newest_level(trend.points[-_RECENT_POINTS:], {*steps, *level_starts})
        usual = median(values[:-1] or values)
        if self._sign * relative_effect(usual, values[-1]) < least_effect:
            return None
        departure = newest_looks_off(values, least_effect=least_effect)
        if departure is None or self._sign * departure.effect < 0:
            return None
        middle = (departure.level + newest.value) / 2
        slow = 1
        while slow < len(values) - 1 and self._sign * (values[-slow - 1] - middle) > 0:
            slow += 1
        suspicion = Suspicion(departure.level, trend.values[-slow], departure.noise, least_effect)
        return self._suspect(trend.points, len(trend.points) - slow, suspicion)

    def _suspect(self, points: list[Point], index: int, suspicion: Suspicion) -> Suspect | None:
        point, level = points[index], suspicion.level
        base = next((each for each in reversed(points[:index]) if each.run.measured), None)
        if base is None or not point.run.measured or point.result_id in self._confirmations:
            return None
        innocent = [abs(value - level) for value in self.dismissed.values()]
        if len(innocent) >= _MAX_DISMISSALS and abs(suspicion.value - level) < 2 * max(innocent):
            return None
        # The two sources are compared by their ratio.
        if min(level, suspicion.value) <= 0:
            return None
        return Suspect(point, base, suspicion)


def _at_newest_level(points: list[Point], level_starts: set[int]) -> list[float]:
    """Earlier levels moved to the newest, so that a young level has a history and a known noise."""
    starts = [at for at, each in enumerate(points) if at and each.result_id in level_starts]
    *earlier, newest = (
        [each.value for each in points[start:end]]
        for start, end in pairwise([0, *starts, len(points)])
    )
    target, moved = median(newest[:-1] or newest), list[float]()
    for piece in earlier:
        level = median(piece)
        scalable = level > 0 and target > 0
        moved += [each / level * target if scalable else each - level + target for each in piece]
    return moved + newest
