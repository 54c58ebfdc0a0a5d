"""A series as detection sees it, and what detection finds in it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Cause = Literal["code", "environment", "unknown"]
ChangeKind = Literal["level", "failure"]


class Place(NamedTuple):
    """Where a run stands in history. Tuples of this kind sort in history's order."""

    position: int
    """The commit's place or, with no commit, the start."""
    started_us: int
    run_id: int


@dataclass(frozen=True, slots=True)
class RunFacts:
    place: Place
    sha: str | None
    environment_hash: str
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
    news: bool = False
    """It is happening now, as opposed to in history that was loaded afterwards."""


# Statistics settle within this many points. A change with no live run so near is old history.
_NEWS_POINTS = 10


def is_news(points: list[Point], index: int) -> bool:
    arrived_last = max(points, key=lambda point: point.result_id)
    following = points[index : index + _NEWS_POINTS]
    return arrived_last.run.live and any(point.run.live for point in following)
