"""Why a comparison in which no row fails still may not pass: it passes only what it compared."""

from fnmatch import fnmatchcase

from kernelwatch.comparison.cells import case_words, figures
from kernelwatch.comparison.counting import count_of
from kernelwatch.wire.comparisons import ComparisonRow, Gate
from kernelwatch.wire.params import params_key

_LARGE_CHANGE = 0.25
# Such noise could hide a doubling, whatever the row reads.
_USELESS_MARGIN = 1.0


def is_allowed(gate: Gate, kernel: str) -> bool:
    # Brackets are part of many names, so only `*` and `?` are special.
    return any(fnmatchcase(kernel, pattern.replace("[", "[[]")) for pattern in gate.allow)


def is_compared(row: ComparisonRow) -> bool:
    return row.verdict in ("fixed", "broken") or (row.margin is not None and not _lags(row))


def _lags(row: ComparisonRow) -> bool:
    """Its figures are of an earlier commit than the head."""
    return row.verdict == "missing" and row.head is not None and row.head.taken_from is not None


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
    doubts = [
        _lagging([row for row in uncompared if _lags(row)]),
        _excluded(uncompared),
        _replaced([row for row in uncompared if not _lags(row)]),
        _undecided(expected, gate),
    ]
    if not compared:
        doubts.append("no kernel has a result that counts on both sides")
    elif count_of(uncompared) > compared:
        doubts.append(
            f"only {compared} of {count_of(expected)} rows were compared: measure the same "
            "kernels on both sides, or name the others with --allow"
        )
    return [doubt for doubt in doubts if doubt]


def _lagging(rows: list[ComparisonRow]) -> str | None:
    if not rows:
        return None
    return (
        f"the head's newest commit has no result for {_name(rows[0], True)}{_others(rows)}: "
        "measure it there, or choose another testbed with --testbed"
    )


def _excluded(uncompared: list[ComparisonRow]) -> str | None:
    rows = [row for row in uncompared if row.verdict == "inconclusive"]
    if not rows:
        return None
    return f"{_name(rows[0])}{_others(rows)} must be measured again, since {rows[0].note}"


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
    """That other kernels are the same says nothing of one that may be much worse."""
    compared = [row for row in rows if is_compared(row) and not is_allowed(gate, row.kernel)]
    # A counter with no direction may move freely beside a time that was judged.
    judged = {row.kernel for row in compared if row.direction}
    suspects = [
        row
        for row in compared
        if _may_be_much_worse(row, gate) and (row.direction or row.kernel not in judged)
    ]
    if not suspects:
        return None
    row = suspects[0]
    _, _, change, noise = figures(row)
    why = f"its noise is {noise}" if row.direction else "its metric has no direction"
    return f"{_name(row)}{_others(suspects)} could not be decided: it reads {change}, and {why}"


def _may_be_much_worse(row: ComparisonRow, gate: Gate) -> bool:
    change = row.change or 0.0
    worse = {"lower": change, "higher": -change, None: abs(change)}[row.direction]
    is_blind = row.verdict == "inconclusive" and (row.margin or 0.0) > _USELESS_MARGIN
    return is_blind or worse > max(_LARGE_CHANGE, gate.threshold)


def _others(rows: list[ComparisonRow]) -> str:
    return f" and {count_of(rows) - 1:,} more" * (count_of(rows) > 1)


def _traits(row: ComparisonRow) -> tuple[object, ...]:
    return row.kernel, (row.operation, params_key(row.params), row.metric)


def _name(row: ComparisonRow, with_testbed: bool = False) -> str:
    case = case_words(row, with_testbed)
    return f"{row.kernel} ({case})" if case else row.kernel
