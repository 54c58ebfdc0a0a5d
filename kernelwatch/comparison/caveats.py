"""Warnings: what, besides the code, may lie behind a comparison's figures."""

import re
from collections.abc import Iterable

from kernelwatch.comparison.counting import count_of
from kernelwatch.comparison.differences import differences
from kernelwatch.comparison.margins import ASSUMED_MARGIN
from kernelwatch.comparison.sides import Point, Side
from kernelwatch.wire.comparisons import ComparisonRow

Pairs = Iterable[tuple[list[Point], list[Point]]]
"""The base's points and the head's, for each row."""

# Environments are free-form. Host names, build numbers and dates differ every time, and would
# bury the facts that move a time.
_MOVES_TIMES = re.compile(
    r"driver|gpu|cpu|device|processor|machine|vbios|ecc|power|clock"
    r"|cuda|cublas|cudnn|nvcc|nvrtc|compiler|torch|triton|l4t|jetpack",
    re.IGNORECASE,
)
_MAX_DIFFERENCES = 8


def warnings_about(base: Side, head: Side, pairs: Pairs, rows: list[ComparisonRow]) -> list[str]:
    warnings = []
    if twice := _compared_with_itself(base, head):
        where = "" if twice == head.testbeds else f" on {', '.join(sorted(twice))}"
        warnings.append(f"both sides hold the same results{where}, which cannot show a change")
    if base.points and head.points and base.testbeds.isdisjoint(head.testbeds):
        names = " against ".join(", ".join(sorted(side.testbeds)) for side in (head, base))
        warnings.append(f"the sides ran on different testbeds: {names}")
    methods = [{point.subject.method for point in side.points} for side in (base, head)]
    if all(methods) and methods[0].isdisjoint(methods[1]):
        names = " against ".join(", ".join(sorted(own)) for own in reversed(methods))
        warnings.append(f"the sides were timed by methods that cannot be compared: {names}")
    if changed := _environment_changes(pairs):
        more = len(changed) - _MAX_DIFFERENCES
        listed = "; ".join(changed[:_MAX_DIFFERENCES]) + f"; and {more} more" * (more > 0)
        warnings.append(f"the sides differ in more than their code: {listed}")
    if earlier := sum(bool(row.base and row.base.taken_from) for row in rows):
        warnings.append(
            f"the base has no usable result for {earlier} of {count_of(rows)} rows, "
            "so the nearest earlier one is taken"
        )
    if assumed := sum(row.noise_source == "assumed" for row in rows):
        warnings.append(
            f"{assumed} of {count_of(rows)} rows have neither samples nor history, "
            f"so their noise is taken as {ASSUMED_MARGIN:.0%}"
        )
    return warnings


def _compared_with_itself(base: Side, head: Side) -> set[str]:
    """The testbeds of the results that are on both sides. A file's results have no ids."""
    of_base = {point.result_id or base.label for point in base.points}
    return {point.testbed for point in head.points if (point.result_id or head.label) in of_base}


def _environment_changes(pairs: Pairs) -> list[str]:
    """What one side did not record is not a difference."""
    # The points of a run share one environment, so thousands of rows leave a few pairs.
    environments = {
        (id(old.environment), id(new.environment)): (old.environment or {}, new.environment or {})
        for base, head in pairs
        for old in _one_of_each_run(base)
        for new in _one_of_each_run(head)
    }
    changes = {
        f"{each.name} went from {each.before} to {each.after}"
        for old, new in environments.values()
        for each in differences(old, new, filter(_MOVES_TIMES.search, old.keys() & new.keys()))
    }
    return sorted(changes)


def _one_of_each_run(points: list[Point]) -> Iterable[Point]:
    return {id(point.environment): point for point in points if point.excluded is None}.values()
