"""One side of a comparison: its results, by what they measure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from kernelwatch.fitness import why_discounted
from kernelwatch.wire.evidence import Fault
from kernelwatch.wire.params import Params, params_key
from kernelwatch.wire.results import TRENDED, Direction, Result, Status
from kernelwatch.wire.runs import Environment, Run


class Subject(NamedTuple):
    """What a result is of. Two that are equal are compared."""

    method: str
    operation: str | None
    kernel: str
    builtin: bool
    metric: str
    unit: str
    params_key: str


@dataclass(slots=True)
class Point:
    """As much of a result as a verdict needs, since a server compares thousands at a time."""

    testbed: str
    subject: Subject
    params: Params
    direction: Direction | None
    baseline: str | None
    status: Status
    value: float | None
    result_id: int | None = None
    series_id: int | None = None
    message: str | None = None
    fault: Fault | None = None
    samples: Sequence[float] = ()
    timer_floor_s: float | None = None
    history_margin: float | None = None
    """What `margins.history_margins` gives for its series."""
    environment: Environment | None = None
    excluded: str | None = None
    """Why it does not count."""
    taken_from: str | None = None
    """The earlier commit or run that it is of, if it only stands in for its side."""
    stands_for: int = 1

    @property
    def works(self) -> bool:
        return self.status in TRENDED

    @property
    def fails(self) -> bool:
        return self.status in ("incorrect", "error")

    @classmethod
    def of(
        cls, testbed: str, method: str, result: Result, environment: Environment | None = None
    ) -> Self:
        names = (result.method or method, result.operation, result.kernel, result.builtin)
        return cls(
            testbed,
            Subject(*names, result.metric or result.unit, result.unit, params_key(result.params)),
            result.params,
            result.direction,
            result.baseline,
            result.status,
            result.value,
            message=result.message,
            fault=result.fault,
            samples=result.samples,
            timer_floor_s=result.timing.floor_s if result.timing else None,
            environment=environment,
            excluded=why_discounted(result),
        )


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
            Point.of(run.testbed, run.method, result, run.environment)
            for run in runs
            for result in run.results
            if result.variant == variant
        ],
    )


def values_of(points: Iterable[Point]) -> list[float]:
    return [each.value for each in points if each.works and each.value is not None]
