"""What the cells of each column look like, from one pass over a table."""

import re
from dataclasses import dataclass, field
from itertools import islice, zip_longest

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.summary_rows import summary_label
from kernelwatch.formats.tables import Table

_MAX_TEXTS = 500
_ROWS_AT_A_TIME = 2000


@dataclass
class Cells:
    texts: set[str] = field(default_factory=set)
    """Some hundreds of the different ones, without those that stand for no value."""
    has_fractions: bool = False
    has_gaps: bool = False
    are_lists: bool = False

    def all_match(self, pattern: str) -> bool:
        return bool(self.texts) and all(re.fullmatch(pattern, t, re.I) for t in self.texts)

    @property
    def numbers(self) -> list[float]:
        found = (numbers.possible_values(text) for text in self.texts if not self.are_lists)
        return [max(values.values()) for values in found if values]

    @property
    def are_numbers(self) -> bool:
        return len(self.numbers) > len(self.texts) / 2

    @property
    def are_round(self) -> bool:
        """As the numbers that people choose are, and those that they measure are not."""
        return all(
            abs(number) <= 32 or number % 8 == 0 or number % 10 == 0 or number % 25 == 0
            for number in self.numbers
        )


def _is_fraction(table: Table, column: Column, text: str) -> bool:
    values = numbers.possible_values(text)
    if len(set(values.values())) > 1:
        mark = table.decimal_mark(column, text, whole=False)
        return mark is not None and values[mark] % 1 != 0
    return any(value % 1 for value in values.values())


def cells_of(table: Table) -> dict[Column, Cells]:
    found = {column: Cells() for column in table.columns}
    rows = (row for row in table.scan() if not table.is_stray(row))
    first = next(rows, None)
    if first is None:
        raise InvalidInputError(f"line {table.header_line}", "no rows follow this header")
    chunk = [first.cells]
    measured = (row.cells for row in rows if not summary_label(row))
    while chunk := chunk + list(islice(measured, _ROWS_AT_A_TIME)):
        for (column, cells), texts in zip(
            found.items(), zip_longest(*chunk, fillvalue=""), strict=False
        ):
            for text in dict.fromkeys(map(str.strip, texts)):
                is_full = len(cells.texts) >= _MAX_TEXTS
                if is_full and text and (cells.has_fractions or text.isdecimal()):
                    continue
                if numbers.is_absent(text):
                    cells.has_gaps = True
                elif text not in cells.texts:
                    cells.has_fractions = cells.has_fractions or _is_fraction(table, column, text)
                    cells.texts.update(() if is_full else (text,))
        chunk = []
    _find_lists(table, found)
    return found


def _find_lists(table: Table, found: dict[Column, Cells]) -> None:
    """Where other columns have decimal points, `2048,2048` with no unit is two sizes."""
    marks = {column: numbers.decimal_marks_in(cells.texts) for column, cells in found.items()}
    if table.separator != "," or table.source.options.decimal or {"point"} not in marks.values():
        return
    for column, cells in found.items():
        if "comma" in marks[column] and not column.unit and cells.all_match(r"\d+(,\d+)*"):
            cells.are_lists, cells.has_fractions = True, False
            table.lists.add(column)
