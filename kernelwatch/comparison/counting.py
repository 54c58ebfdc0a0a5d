"""Counting rows, of which one may stand for many."""

from collections.abc import Iterable
from typing import get_args

from kernelwatch.wire.comparisons import ComparisonRow, Verdict

VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


def count_of(rows: Iterable[ComparisonRow]) -> int:
    return sum(row.stands_for for row in rows)


def by_verdict(rows: Iterable[ComparisonRow]) -> dict[Verdict, int]:
    """The gravest first."""
    counts = dict.fromkeys(VERDICTS, 0)
    for row in rows:
        counts[row.verdict] += row.stands_for
    return {verdict: count for verdict, count in counts.items() if count}


def in_words(counts: dict[Verdict, int]) -> str:
    return ", ".join(f"{count:,} {verdict}" for verdict, count in counts.items())


def grouped_by_kernel(rows: Iterable[ComparisonRow]) -> list[list[ComparisonRow]]:
    """Of rows that come gravest first, so do the kernels, and the rows of each."""
    kernels: dict[tuple[str | None, str], list[ComparisonRow]] = {}
    for row in rows:
        kernels.setdefault((row.operation, row.kernel), []).append(row)
    return list(kernels.values())
