"""Why a comparison in which no row fails still may not pass: it passes only what it compared."""

from fnmatch import fnmatchcase

from kernelwatch.comparison.cells import case_words
from kernelwatch.comparison.counting import count_of
from kernelwatch.wire.comparisons import ComparisonRow, Gate
from kernelwatch.wire.params import params_key

_LARGE_CHANGE = 0.25


def is_allowed(gate: Gate, kernel: str) -> bool:
    # Brackets are part of many names, so only `*` and `?` are special.
    return any(fnmatchcase(kernel, pattern.replace("[", "[[]")) for pattern in gate.allow)


def is_compared(row: ComparisonRow) -> bool:
    return row.margin is not None or row.verdict in ("fixed", "broken")


def own_rows(rows: list[ComparisonRow]) -> list[ComparisonRow]:
    """The vendor's baseline says nothing of the change under review, unless it is all there is."""
    return [row for row in rows if not row.is_baseline] or rows


def doubts_about(rows: list[ComparisonRow], gate: Gate) -> list[str]:
    own = own_rows(rows)
    # What is skipped on both sides, as on a card that lacks a type, was never there to compare.
    expected = [row for row in own if is_compared(row) or row.verdict != "same"]
    uncompared = [
        row for row in expected if not is_compared(row) and not is_allowed(gate, row.kernel)
    ]
    compared = count_of(filter(is_compared, expected))
    doubts = [_excluded(uncompared), _replaced(uncompared), _undecided(expected, gate)]
    if not compared:
        doubts.append("no kernel has a result that counts on both sides")
    elif len(uncompared) > compared:
        doubts.append(
            f"only {compared} of {count_of(expected)} rows were compared: measure the same "
            "kernels on both sides, or name the others with --allow"
        )
    return [doubt for doubt in doubts if doubt]


def _excluded(uncompared: list[ComparisonRow]) -> str | None:
    rows = [row for row in uncompared if row.verdict == "inconclusive"]
    if not rows:
        return None
    others = f" and {len(rows) - 1} more" * (len(rows) > 1)
    return f"{_name(rows[0])}{others} must be measured again, since {rows[0].note}"


def _replaced(uncompared: list[ComparisonRow]) -> str | None:
    """A new name, shape, timer or testbed makes a new series, which would hide any slowdown."""
    gone = {trait: row for row in uncompared if row.verdict == "missing" for trait in _traits(row)}
    for row in (row for row in uncompared if row.verdict == "new"):
        if old := next((gone[trait] for trait in _traits(row) if trait in gone), None):
            moved = old.testbed != row.testbed
            return (
                f"{_name(old, moved)} is missing and {_name(row, moved)} is new, so one may be the "
                "other: compare like with like, or name it with --allow"
            )
    return None


def _undecided(rows: list[ComparisonRow], gate: Gate) -> str | None:
    compared = [row for row in rows if is_compared(row) and not is_allowed(gate, row.kernel)]
    if any(row.verdict != "inconclusive" for row in compared):
        return None
    for row in compared:
        change = row.change or 0.0
        worse = {"lower": change, "higher": -change, None: abs(change)}[row.direction]
        if worse > max(_LARGE_CHANGE, gate.threshold):
            why = "noise could explain that" if row.direction else "its metric has no direction"
            return f"no row could be decided: {_name(row)} reads {change:+.0%}, and {why}"
    return None


def _traits(row: ComparisonRow) -> tuple[object, ...]:
    return row.kernel, (row.operation, params_key(row.params), row.metric)


def _name(row: ComparisonRow, with_testbed: bool = False) -> str:
    case = case_words(row, with_testbed)
    return f"{row.kernel} ({case})" if case else row.kernel
