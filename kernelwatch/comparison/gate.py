"""Pairs the results of two sides, and decides whether the head may pass."""

from collections import defaultdict
from collections.abc import Iterable

from kernelwatch.comparison.caveats import warnings_about
from kernelwatch.comparison.counting import VERDICTS, by_verdict, count_of, in_words
from kernelwatch.comparison.doubts import doubts_about, is_allowed, is_compared, own_rows
from kernelwatch.comparison.rows import judge_row
from kernelwatch.comparison.sides import Point, Side, Subject
from kernelwatch.wire.comparisons import Comparison, ComparisonRow, Gate, Outcome, Verdict
from kernelwatch.wire.programs import is_part_of_program

_HEADLINES: dict[Outcome, str] = {
    "pass": "Passed",
    "fail": "Failed",
    "nothing_compared": "Could not tell",
}

_Key = tuple[str | None, Subject]


def _by_series(side: Side, across_testbeds: bool) -> dict[_Key, list[Point]]:
    points: dict[_Key, list[Point]] = defaultdict(list)
    for point in side.points:
        points[None if across_testbeds else point.testbed, point.subject].append(point)
    return points


def _apply(gate: Gate, row: ComparisonRow) -> None:
    # Noise in the vendor's kernel says nothing of the change under review.
    strict = row.verdict in gate.fail_on and not (row.is_baseline and row.verdict == "inconclusive")
    if row.verdict in ("slower", "broken") or strict:
        row.allowed = is_allowed(gate, row.kernel)
        row.fails = not row.allowed


def _came_or_went(subject: Subject, row: ComparisonRow) -> bool:
    return is_part_of_program(subject.method, subject.kernel) and row.verdict in ("new", "missing")


def _summary(outcome: Outcome, rows: list[ComparisonRow], counts: dict[Verdict, int]) -> str:
    headline = _HEADLINES[outcome]
    if outcome == "nothing_compared" and not any(map(is_compared, own_rows(rows))):
        headline = "Nothing could be compared"
    allowed = count_of(row for row in rows if row.allowed)
    words = f"{headline}: {in_words(counts) or 'no results'}"
    return f"{words} ({allowed:,} allowed)" if allowed else words


def compare(
    base: Side,
    head: Side,
    gate: Gate,
    *,
    interleaved: bool = False,
    across_testbeds: bool = False,
    known_doubts: Iterable[str] = (),
) -> Comparison:
    """`across_testbeds` lets sides of one testbed each be paired though their names differ."""
    across = across_testbeds and base.testbeds != head.testbeds
    across = across and len(base.testbeds) == len(head.testbeds) == 1
    before, after = _by_series(base, across), _by_series(head, across)
    pairs = {key: (before.get(key, []), after.get(key, [])) for key in after | before}
    rows = [judge_row(key[0], *pair, gate.threshold, interleaved) for key, pair in pairs.items()]
    # A library may swap one kernel for another, which the program's total accounts for.
    whole = [row for key, row in zip(pairs, rows, strict=True) if not _came_or_went(key[1], row)]
    for row in rows:
        _apply(gate, row)
    rows.sort(key=lambda row: (not row.fails, VERDICTS.index(row.verdict), -abs(row.change or 0)))
    counts = by_verdict(rows)
    fails = any(row.fails for row in rows)
    doubts = [] if fails else [*known_doubts, *doubts_about(whole, gate)]
    outcome: Outcome = "fail" if fails else "nothing_compared" if doubts else "pass"
    return Comparison(
        base=base.label,
        head=head.label,
        outcome=outcome,
        summary=_summary(outcome, rows, counts),
        gate=gate,
        counts=counts,
        doubts=doubts,
        warnings=warnings_about(base, head, pairs.values(), rows),
        rows=rows,
    )
