"""Warnings of facts that may matter: they are not kept, so a change in them is never seen."""

import re
from collections import Counter
from collections.abc import Iterator

from kernelwatch.formats.columns import Column, headings_of, words_of
from kernelwatch.formats.mapping.choices import flags_for
from kernelwatch.formats.mapping.quantities import NOT_MEASURED, Quantity, quantity_of
from kernelwatch.formats.mapping.run_facts import names_status
from kernelwatch.formats.mapping.uses import Uses
from kernelwatch.formats.tables import Table
from kernelwatch.formats.text import quoted

_KEPT = "which may be a wrong answer, and the row's value is kept"
_COUNTS_WRONG = re.compile(r"((n|num)_?)?(mismatch(es)?|errors|wrong|nans?)(_count)?")
_MEASURES_ERROR = re.compile(r".*(err(or)?|diff|rmse|mse|ulps?)")
_SAYS_FAILED = re.compile(
    r"(?i)fail(ed)?\b.*|.*\b(ok|pass(ed)?|correct|valid|verified)\s*[=:]\s*(0|false|no)\b(?!\.).*"
)


def passed_over(table: Table, uses: Uses) -> Iterator[str]:
    facts = [column for column, use in uses.items() if use.role == "fact" and not use.given]
    values = [quantity_of(table, column) for column, use in uses.items() if use.role == "value"]
    for column in facts:
        heading, quantity = quoted(headings_of(table.columns)[column]), quantity_of(table, column)
        if quantity and _stands_alone(column, quantity, list(filter(None, values))):
            flags = flags_for(table, column, "value", "fact")
            kind = f"in {quantity.unit}" if quantity.unit else "a figure of its own"
            yield f"{heading} is {kind}, and is neither kept nor compared: give {flags}"
        elif sign := _sign_of_failure(table, column):
            yield f"{heading} is {sign}, {_KEPT}"
    # A column that a person has set aside on a good night is heard on a bad one.
    for column, use in uses.items():
        if not (use.given and use.role in ("fact", "param", "detail")):
            continue
        if sign := _first_cell(table, column, _SAYS_FAILED) or _odd_status(table, column):
            yield f"{quoted(headings_of(table.columns)[column])} is {sign}, {_KEPT}"


def _stands_alone(column: Column, quantity: Quantity, values: list[Quantity]) -> bool:
    """It is a time or a rate, and no mere other statistic of one that is kept."""
    words = set(words_of(column.label))
    counts_work = column.key in ("flop", "flops", "ops")
    is_figure = quantity.unit or not quantity.is_time
    if not is_figure or quantity.is_spread or counts_work or words & NOT_MEASURED:
        return False
    if quantity.rank is None and not quantity.subject:
        return "total" in words
    same = [e for e in values if (e.subject, e.is_time) == (quantity.subject, quantity.is_time)]
    return all(each.rank == quantity.rank for each in same)


def _sign_of_failure(table: Table, column: Column) -> str | None:
    name = "_".join(words_of(column.label))
    if _COUNTS_WRONG.fullmatch(name):
        pattern = r"[1-9]\d*"
    elif _MEASURES_ERROR.fullmatch(name):
        pattern = r"(?i)[-+]?(nan|inf)"
    else:
        return None
    return _first_cell(table, column, re.compile(pattern))


def _odd_status(table: Table, column: Column) -> str | None:
    """In a column of statuses whose words are not known, the rarest word."""
    if not names_status(column):
        return None
    words = Counter(row.text(column)[:500] for row in table.scan())
    rarest = words.most_common()[1:][-1:]
    return _first_cell(table, column, re.compile(re.escape(rarest[0][0]))) if rarest else None


def _first_cell(table: Table, column: Column, pattern: re.Pattern[str]) -> str | None:
    row = next((row for row in table.scan() if pattern.fullmatch(row.text(column)[:500])), None)
    return f"{quoted(row.text(column))} on {row.where}" if row else None
