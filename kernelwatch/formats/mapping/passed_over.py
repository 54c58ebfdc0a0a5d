"""Warnings of facts that may matter: they are not kept, so a change in them is never seen."""

import re
from collections.abc import Iterator

from kernelwatch.formats.columns import Column, headings_of, words_of
from kernelwatch.formats.mapping.choices import flags_for
from kernelwatch.formats.mapping.quantities import NOT_MEASURED, Quantity, quantity_of
from kernelwatch.formats.mapping.uses import Uses
from kernelwatch.formats.tables import Table
from kernelwatch.formats.text import quoted

_COUNTS_WRONG = re.compile(r"((n|num)_?)?(mismatch(es)?|errors|wrong|nans?)(_count)?")
_MEASURES_ERROR = re.compile(r".*(err(or)?|diff|rmse|mse|ulps?)")


def passed_over(table: Table, uses: Uses) -> Iterator[str]:
    facts = [column for column, use in uses.items() if use.role == "fact" and not use.given]
    values = [quantity_of(table, column) for column, use in uses.items() if use.role == "value"]
    for column in facts:
        heading, quantity = quoted(headings_of(table.columns)[column]), quantity_of(table, column)
        if quantity and _stands_alone(column, quantity, list(filter(None, values))):
            flags = flags_for(table, column, "value", "fact")
            yield f"{heading} is in {quantity.unit}, and is neither kept nor compared: give {flags}"
        elif sign := _sign_of_failure(table, column):
            yield f"{heading} is {sign}, which may be a wrong answer, and the row's value is kept"


def _stands_alone(column: Column, quantity: Quantity, values: list[Quantity]) -> bool:
    """It is a time or a rate, and no mere other statistic of one that is kept."""
    words = set(words_of(column.label))
    counts_work = column.key in ("flop", "flops", "ops")
    if not quantity.unit or quantity.is_spread or counts_work or words & NOT_MEASURED:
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
    row = next((row for row in table.scan() if re.fullmatch(pattern, row.text(column))), None)
    return f"{row.text(column)[:20]} on {row.where}" if row else None
