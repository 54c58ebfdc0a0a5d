"""Rows of one case are pooled. This asks first, where a column may tell them apart after all."""

import re
from collections.abc import Hashable

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, headings_of
from kernelwatch.formats.mapping.choices import flags_for
from kernelwatch.formats.mapping.uses import Uses
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formats.text import quoted


class RepeatCheck:
    def __init__(self, table: Table, uses: Uses) -> None:
        self._table = table
        counters = [column for column, use in uses.items() if use.numbers_repetitions]
        self._checks: list[tuple[list[Column], list[Column]]] = [
            (suspects, within)
            for kind, within in (("always", []), ("within a repetition", counters))
            if (suspects := [column for column, use in uses.items() if use.may_be_param == kind])
        ]
        is_dated = any(use.role in ("date", "commit") for use in uses.values())
        self._dates = [column for column, use in uses.items() if use.may_be_date and not is_dated]
        self._checks += [(self._dates, [])] if self._dates else []
        # For each case, a hash of its suspects' cells above its line, to keep a long file small.
        self._first: dict[int, int] = {}

    def __bool__(self) -> bool:
        return bool(self._checks)

    def add(self, row: Row, case: Hashable) -> None:
        for number, (suspects, within) in enumerate(self._checks):
            key = hash((number, case, *map(row.text, within)))
            cells = hash(tuple(self._cell(row, column) for column in suspects)) & (2**36 - 1)
            first_cells, line = divmod(self._first.setdefault(key, cells << 24 | row.line), 2**24)
            if first_cells != cells:
                raise self._question(row, line, suspects)

    def _cell(self, row: Row, column: Column) -> str:
        """Of a moment, only the day: each repetition has a time of its own."""
        text = row.text(column)
        return re.sub(r"\D", "", text)[:8] if column in self._dates else text

    def _question(self, row: Row, line: int, suspects: list[Column]) -> InvalidInputError:
        earlier = next(each for each in self._table.scan() if each.line == line)
        differing = [c for c in suspects if self._cell(row, c) != self._cell(earlier, c)]
        role = "date" if suspects is self._dates else "param"
        headings = {headings_of(self._table.columns)[column] for column in differing}
        mapping = self._table.source.notes.mapping
        for shown in mapping.columns if mapping else ():
            if shown.heading in headings:
                shown.doubt = f"alone tells {row.where} from {earlier.where}, so it may be a {role}"
        questions = [
            f"{quoted(column.label)}, which may be a {role} or a measurement: "
            f"give {flags_for(self._table, column, role, 'fact')}"
            for column in differing
        ]
        reason = f"repeats {earlier.where} but for {'; and for '.join(questions[:5])}"
        shortcut = "; or name every param with --param-column" if role == "param" else ""
        return InvalidInputError(row.where, reason + shortcut)
