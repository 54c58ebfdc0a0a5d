"""A series as detection sees it, and what detection finds in it."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kernelwatch_app.regressions.replies import Cause, ChangeKind
from kernelwatch_app.regressions.spans import Place

_HABIT_POINTS = 4


@dataclass(frozen=True, slots=True)
class RunFacts:
    place: Place
    sha: str | None
    environment_hash: str
    live: bool
    """Neither a backfill nor old when it arrived."""
    arrived: bool
    """It has not been judged yet."""
    measured: bool
    """A worker measured it, so its source is at hand."""


class Point(NamedTuple):
    result_id: int
    run: RunFacts
    value: float
    """Meaningless where the kernel failed."""
    failed: bool
    source_hash: str | None

    @property
    def source(self) -> str | None:
        return self.source_hash or self.run.sha


@dataclass(frozen=True, eq=False)
class Shift:
    """A change as the points show it now. It becomes, or updates, a stored change."""

    kind: ChangeKind
    previous: Point
    first: Point
    earliest: RunFacts
    latest: RunFacts
    """Noise may hide the exact point: the change came after `earliest`, and by `latest`."""
    before: float
    after: float | None
    noise: float
    worse: bool
    cause: Cause
    pinned: bool = False
    recovery: Point | None = None
    """The first point that is back at the old level."""


def indices_of(points: list[Point], result_ids: set[int]) -> list[int]:
    """Where those results start a level, as the first point cannot."""
    return [index for index, each in enumerate(points) if index and each.result_id in result_ids]


def only_environment_changed(points: list[Point], index: int) -> bool:
    """One that differs on every run, as a hosted runner's name does, explains nothing."""
    if points[index].source_hash != points[index - 1].source_hash:
        return False
    runs = [point.run for point in points[max(index - _HABIT_POINTS, 0) : index + 1]]
    differs = [old.environment_hash != new.environment_hash for old, new in pairwise(runs)]
    return differs[-1] and sum(differs) < _HABIT_POINTS
