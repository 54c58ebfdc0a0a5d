"""Where a series' levels start, given where they were seen to start before.

Statistics have no memory. When a short level is followed by another, they may for some runs take
both for outliers and report nothing, which would close a plain regression as noise.
"""

from collections.abc import Collection
from itertools import pairwise
from statistics import median

from kernelwatch_app.stats.changepoints import find_changes
from kernelwatch_app.stats.levels import Step, levels

_SAME_PLACE_POINTS = 2
_LEAST_POINTS = 3
_PLAIN_SIGMAS = 4
_PLAIN_SHARE = 2 / 3


def level_starts(values: list[float], known: Collection[int], least_effect: float) -> set[int]:
    """What statistics find, and the `known` indices at which a step is still plain to see."""
    found = set(find_changes(values, least_effect=least_effect))
    kept = {
        index for index in known if all(abs(index - each) > _SAME_PLACE_POINTS for each in found)
    }
    while kept:
        # With the known steps taken out, statistics can see whether the newest level has ended.
        starts = sorted(found | kept)
        later = find_changes(at_newest_level(values, starts), least_effect=least_effect)
        starts += [index for index in later if index >= starts[-1] + _LEAST_POINTS]
        doubtful = kept - _plain(values, starts, least_effect)
        if not doubtful:
            return set(starts)
        kept.remove(max(doubtful))
    return found


def at_newest_level(values: list[float], starts: list[int]) -> list[float]:
    """Earlier levels moved to the newest, so that a young level has a history and a known noise."""
    *earlier, newest = _split(values, starts)
    target, moved = median(newest[:-1] or newest), list[float]()
    for piece in earlier:
        level = median(piece)
        scalable = level > 0 and target > 0
        moved += [each / level * target if scalable else each - level + target for each in piece]
    return moved + newest


def _split(values: list[float], starts: list[int]) -> list[list[float]]:
    return [values[start:end] for start, end in pairwise([0, *starts, len(values)])]


def _plain(values: list[float], starts: list[int], least_effect: float) -> set[int]:
    sides = _split(values, starts)
    return {
        step.index
        for step, (before, after) in zip(levels(values, starts), pairwise(sides), strict=True)
        if _is_large(step, least_effect)
        and _keeps_to(before, step.before, step.after)
        and _keeps_to(after, step.after, step.before)
    }


def _is_large(step: Step, least_effect: float) -> bool:
    return abs(step.effect) >= max(least_effect, _PLAIN_SIGMAS * step.noise)


def _keeps_to(side: list[float], own: float, other: float) -> bool:
    nearer = sum(abs(value - own) < abs(value - other) for value in side)
    return len(side) >= _LEAST_POINTS and nearer >= _PLAIN_SHARE * len(side)
