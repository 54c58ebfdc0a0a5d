"""Pairs the results of two sides, and decides whether the head may pass."""

from collections import Counter, defaultdict
from fnmatch import fnmatchcase
from typing import get_args

from kernelwatch.comparison.margins import ASSUMED_MARGIN
from kernelwatch.comparison.rows import judge_row
from kernelwatch.comparison.sides import Point, Side, Subject
from kernelwatch.wire.comparisons import Comparison, ComparisonRow, Gate, Outcome, Verdict

_ORDER: tuple[Verdict, ...] = get_args(Verdict)
_HEADLINES: dict[Outcome, str] = {
    "pass": "Passed",
    "fail": "Failed",
    "nothing_compared": "Nothing could be compared",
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
        # Brackets are part of many names, so only `*` and `?` are special.
        patterns = (pattern.replace("[", "[[]") for pattern in gate.allow)
        row.allowed = any(fnmatchcase(row.kernel, pattern) for pattern in patterns)
        row.fails = not row.allowed


def _outcome(rows: list[ComparisonRow]) -> Outcome:
    if any(row.fails for row in rows):
        return "fail"
    own = [row for row in rows if not row.is_baseline] or rows
    compared = any(row.change is not None or row.verdict in ("fixed", "broken") for row in own)
    return "pass" if compared else "nothing_compared"


def _warnings(base: Side, head: Side, rows: list[ComparisonRow]) -> list[str]:
    warnings = []
    if base.points and head.points and base.testbeds.isdisjoint(head.testbeds):
        names = " against ".join(", ".join(sorted(side.testbeds)) for side in (head, base))
        warnings.append(f"the sides ran on different testbeds: {names}")
    methods = [{point.subject.method for point in side.points} for side in (base, head)]
    if all(methods) and methods[0].isdisjoint(methods[1]):
        names = " against ".join(", ".join(sorted(own)) for own in reversed(methods))
        warnings.append(f"the sides were timed by methods that cannot be compared: {names}")
    if assumed := sum(row.noise_source == "assumed" for row in rows):
        warnings.append(
            f"{assumed} of {len(rows)} rows have neither samples nor history, "
            f"so their noise is taken as {ASSUMED_MARGIN:.0%}"
        )
    return warnings


def compare(
    base: Side, head: Side, gate: Gate, *, interleaved: bool = False, across_testbeds: bool = False
) -> Comparison:
    """`across_testbeds` lets sides of one testbed each be paired though their names differ."""
    across = across_testbeds and base.testbeds != head.testbeds
    across = across and len(base.testbeds) == len(head.testbeds) == 1
    before, after = _by_series(base, across), _by_series(head, across)
    rows = [
        judge_row(key[0], before.get(key, []), after.get(key, []), gate.threshold, interleaved)
        for key in after | before
    ]
    for row in rows:
        _apply(gate, row)
    rows.sort(key=lambda row: (not row.fails, _ORDER.index(row.verdict), -abs(row.change or 0)))
    tally = Counter(row.verdict for row in rows)
    counts = {verdict: tally[verdict] for verdict in _ORDER if tally[verdict]}
    outcome = _outcome(rows)
    parts = [f"{count} {verdict}" for verdict, count in counts.items()] or ["no results"]
    allowed = sum(row.allowed for row in rows)
    return Comparison(
        base=base.label,
        head=head.label,
        outcome=outcome,
        summary=f"{_HEADLINES[outcome]}: {', '.join(parts)}"
        + f" ({allowed} allowed)" * (allowed > 0),
        gate=gate,
        counts=counts,
        warnings=_warnings(base, head, rows),
        rows=rows,
    )
