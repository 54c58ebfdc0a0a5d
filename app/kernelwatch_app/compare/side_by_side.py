"""Two results, and all that differs between them."""

from kernelwatch.findings.figures import figures_of
from kernelwatch.wire.diagnosis import Figure
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Environment
from kernelwatch.wire.series import Difference
from kernelwatch_app.regressions import (
    ReadSources,
    SourceDiff,
    diffs_between,
    environment_differences,
    moved,
)

# The figures have these.
_IN_FIGURES = ("registers", "local bytes", "shared bytes", "occupancy", "launches")


class SideBySide(WireModel):
    before: Result
    after: Result
    figures: list[Figure]
    """Counters are there for a result that was diagnosed."""
    launch: list[Difference]
    """Block, grid, compiler, flags and tuning, where they differ."""
    environment: list[Difference]
    sources: list[SourceDiff]


def side_by_side(
    before: Result, after: Result, old: Environment, new: Environment, read_sources: ReadSources
) -> SideBySide:
    """`old` and `new` are the environments of the results' runs."""
    return SideBySide(
        before=before,
        after=after,
        figures=figures_of(before, after),
        launch=[each for each in moved(before, after) if each.name not in _IN_FIGURES],
        environment=environment_differences(before, after, old, new),
        sources=diffs_between(before, after, read_sources),
    )
