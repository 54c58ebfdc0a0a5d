"""Rows of a result file that could not be read. A gate that left them out must not just pass."""

from collections.abc import Iterator

from kernelwatch.comparison.doubts import is_allowed
from kernelwatch.comparison.sides import Side
from kernelwatch.wire.comparisons import Gate
from kernelwatch.wire.imports import NO_NAME, NO_VALUE, ZERO_TIME, LeftOut


def doubts_about_unread(
    base: Side, head: Side, left_out: list[LeftOut], gate: Gate
) -> Iterator[str]:
    """`left_out` is the head's."""
    gone = {point.subject for point in base.points} - {point.subject for point in head.points}
    is_missed = any(not is_allowed(gate, subject.kernel) for subject in gone)
    for entry in left_out:
        # One row with no name is usually a total. Several are a spreadsheet's merged cells.
        if entry.reason == NO_NAME and entry.count > 1:
            yield f"{entry.count} rows of {head.label} name no kernel: fill in each row's name"
        elif entry.reason in (NO_VALUE, ZERO_TIME) and is_missed:
            yield (
                f"{entry.examples[0]} was left out of {head.label} ({entry.reason}), and a case "
                "is missing: measure it again, or name it with --allow"
            )
