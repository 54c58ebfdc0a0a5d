"""A series as detection sees it: one point for each run."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

from kernelwatch.wire.runs import Environment
from kernelwatch_app.detection.spans import Place


@dataclass(frozen=True, slots=True)
class RunFacts:
    id: int
    place: Place
    testbed_id: int
    sha: str | None
    environment: Environment
    card: str | None
    live: bool
    """Neither a backfill nor old when it arrived."""
    measured: bool
    """A worker measured it, so its source is at hand."""


class Point(NamedTuple):
    result_id: int
    run: RunFacts
    value: float
    """Meaningless where the kernel failed."""
    failed: bool
    incorrect: bool
    """It failed by giving a wrong answer."""
    source_hash: str | None

    @property
    def source(self) -> str | None:
        return self.source_hash or self.run.sha


def index_at(points: list[Point], place: Place) -> int:
    """The index of that run's point or, if it has none, of the next one."""
    index = bisect_left(points, place, key=lambda point: point.run.place)
    if index < len(points) and points[index].run.id == place.run_id:
        return index
    # A commit moves in history when its parent becomes known, so the stored place may be old.
    return next((at for at, point in enumerate(points) if point.run.id == place.run_id), index)
