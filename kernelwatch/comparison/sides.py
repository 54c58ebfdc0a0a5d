"""One side of a comparison: its results, by what they measure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run


@dataclass
class Point:
    testbed: str
    method: str
    result: Result
    result_id: int | None = None
    series_id: int | None = None
    history: Sequence[float] = ()
    """Recent values of its series, oldest first."""


@dataclass
class Side:
    label: str
    points: list[Point] = field(default_factory=list)
    """Oldest first."""

    @property
    def testbeds(self) -> set[str]:
        return {point.testbed for point in self.points}


def side_of_runs(label: str, runs: Iterable[Run], variant: str = "head") -> Side:
    return Side(
        label,
        [
            Point(run.testbed, run.method, result)
            for run in runs
            for result in run.results
            if result.variant == variant
        ],
    )


def values_of(points: Iterable[Point]) -> list[float]:
    results = (point.result for point in points)
    return [r.value for r in results if r.status in TRENDED and r.value is not None]
