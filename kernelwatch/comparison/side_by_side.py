"""Two results, and all that differs between them."""

from kernelwatch.comparison.breakdowns import shifts_between
from kernelwatch.comparison.differences import environment_differences, moved
from kernelwatch.comparison.machine_code import code_phrases, sass_between
from kernelwatch.comparison.source_diffs import ReadSources, diffs_between
from kernelwatch.findings.figures import figures_of
from kernelwatch.wire.comparisons import SideBySide
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Environment

# The figures have these.
_IN_FIGURES = ("registers", "local bytes", "shared bytes", "occupancy", "launches")


def side_by_side(
    before: Result, after: Result, old: Environment, new: Environment, read_sources: ReadSources
) -> SideBySide:
    """`old` and `new` are the environments of the results' runs."""
    instructions, sass = sass_between(before, after, read_sources)
    was, now = before.breakdown, after.breakdown
    return SideBySide(
        before=before,
        after=after,
        figures=figures_of(before, after),
        launch=[each for each in moved(before, after) if each.name not in _IN_FIGURES],
        environment=environment_differences(before, after, old, new),
        sources=diffs_between(before, after, read_sources),
        machine_code=code_phrases(before, after, old, new),
        instructions=instructions,
        sass=sass,
        kernels=shifts_between(was, now) if was and now else [],
    )
