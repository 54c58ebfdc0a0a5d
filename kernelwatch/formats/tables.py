"""Tables of separated values, wherever in a file they stand."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, pairwise, takewhile

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import numbers
from kernelwatch.formats.columns import Column, possible_headers
from kernelwatch.formats.param_text import number_param, param_value
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import direction_of
from kernelwatch.wire.mappings import DecimalMark
from kernelwatch.wire.params import ParamValue

_NOT_A_ROW = re.compile(r"\s*(==\w*==|```|[-+|:= ]*$)")
_MAX_LINES_IN_A_ROW = 100
_ROWS_SAMPLED = 5000
_HAS_A_NUMBER_CELL = re.compile(r'[,;\t]"?\d[\d.]*+"?[,;\t]')  # as a row has, and no header
_MAX_UNIT_ROWS = 2
_SPREADSHEET_ERROR = re.compile(r"#(DIV/0!|NAME\?|NULL!|NUM!|REF!|VALUE!|#+)")
_GROUPED_BY_FOUR = re.compile(r"[1-9]\d{0,3}(,\d{4})+")
_MARKDOWN_RULE = re.compile(r"\s*\|?( *:?-+:? *\|)+( *:?-+:? *)?\s*$")
_MARKED_NUMBER = re.compile(r"(?<=\|) *(\*\*|`)([-+]?\d[\d.,]* ?[^\d*`|]{0,10})\1(?= *(\||$))")
_END = "\x00"


def _is_units(cells: list[str]) -> bool:
    if any(numbers.possible_values(numbers.split_unit(cell)[0]) for cell in cells):
        return False
    return any(map(direction_of, cells)) or set(cells) <= {"", "-"}


@dataclass(slots=True)
class Row:
    table: "Table"
    line: int
    cells: list[str]

    @property
    def where(self) -> str:
        return f"line {self.line}"

    def text(self, column: Column | None) -> str:
        if column is None or column.index >= len(self.cells):
            return ""
        return self.cells[column.index].strip()

    def get(self, *keys: str) -> str:
        return self.text(self.table.find(*keys))

    def quantity(self, column: Column, *, whole: bool = False) -> tuple[float | None, str | None]:
        """A cell's value and the unit that it or its column states.

        `whole` says that the tool writes no fractions here, so `1,234` is not in doubt.
        """
        text = self.text(column)
        beside = self.text(self.table.unit_columns.get(column))
        unit = column.unit or beside or self.table.units.get(column.index)
        if numbers.is_absent(text):
            return None, unit
        digits, own_unit = numbers.split_unit(text)
        if whole and _GROUPED_BY_FOUR.fullmatch(digits):
            digits = digits.replace(",", "")
        values = numbers.possible_values(digits)
        if not values or (own_unit and not direction_of(own_unit)):
            reason = f"{quoted(text)} under {quoted(column.label)} is not a number"
            raise InvalidInputError(self.where, reason)
        if len(set(values.values())) == 1:
            return next(iter(values.values())), own_unit or unit
        mark = self.table.decimal_mark(column, digits, whole)
        if mark is None:
            reason = f"{quoted(text)} could be {values['point']:g} or {values['comma']:g}"
            raise InvalidInputError(self.where, f"{reason}: give --decimal point or comma")
        return values[mark], own_unit or unit

    def param(self, column: Column) -> ParamValue:
        text = self.text(column)
        if text.isdecimal() or column in self.table.lists:
            return param_value(text)
        if _SPREADSHEET_ERROR.fullmatch(text):
            reason = f"{quoted(text)} under {quoted(column.label)} is a spreadsheet's error"
            raise InvalidInputError(self.where, reason)
        digits, unit = numbers.split_unit(text)
        if unit is None and re.search(r"[ .,'eE]", digits) and numbers.possible_values(digits):
            value = self.quantity(column)[0]
            return text if value is None else number_param(value, digits)
        return param_value(text if unit else digits)

    def params(self, names: dict[Column, str]) -> dict[str, ParamValue]:
        """Without those whose cell is empty."""
        return {name: self.param(column) for column, name in names.items() if self.text(column)}


@dataclass
class Table:
    source: Source
    separator: str
    columns: list[Column]
    header_line: int
    last_line: int
    is_preview: bool = False
    """Only the first lines, which may end inside a cell."""
    lists: set[Column] = field(default_factory=set)
    """The columns in which `2048,2048` is two sizes."""
    _marks: dict[int | None, set[DecimalMark]] = field(default_factory=dict)

    @cached_property
    def _by_key(self) -> dict[str, Column]:
        return {column.key: column for column in reversed(self.columns)}

    @cached_property
    def _header_cells(self) -> list[str]:
        return ["" if column.is_unnamed else column.label for column in self.columns]

    def find(self, *keys: str) -> Column | None:
        for key in keys:
            if key in self._by_key:
                return self._by_key[key]
        return None

    def need(self, *keys: str) -> Column:
        if column := self.find(*keys):
            return column
        raise InvalidInputError(f"line {self.header_line}", f"there is no column {keys[0]!r}")

    @cached_property
    def _unit_rows(self) -> list[list[str]]:
        """The rows just below the header that hold units and no numbers."""
        if self.find("unit", "timeunit", "metricunit"):
            return []
        leading = islice(self._records(), _MAX_UNIT_ROWS)
        rows = ([cell.strip(" ()[]") for cell in row.cells] for row in leading)
        return list(takewhile(_is_units, rows))

    @cached_property
    def units(self) -> dict[int, str]:
        cells = (cell for row in self._unit_rows for cell in enumerate(row))
        beside = {
            column.index: next(row.text(own) for row in self.scan() if row.text(own))
            for column, own in self.unit_columns.items()
        }
        return beside | {index: cell for index, cell in cells if direction_of(cell)}

    @cached_property
    def unit_columns(self) -> dict[Column, Column]:
        """As `throughput_unit` for `throughput`, if it holds units of time or rate."""
        pairs = [(c, own) for c in self.columns if c.key and (own := self.find(f"{c.key}unit"))]
        rows = list(islice(self.scan(), _ROWS_SAMPLED)) if pairs else []
        return {
            column: own
            for column, own in pairs
            if own.key != "timeunit" and any(direction_of(row.text(own)) for row in rows)
        }

    def _markdown_lines(self, lines: Iterator[str]) -> Iterator[str]:
        """Blank in place of the document's other tables."""
        is_own = True
        for number, (line, below) in enumerate(pairwise(chain(lines, [""])), self.header_line + 1):
            if _MARKDOWN_RULE.match(below) and not _NOT_A_ROW.match(line):
                is_own = [cell.strip() for cell in line.split("|")] == self._header_cells
                fate = "is read as more rows of" if is_own else "is not read, but only"
                if not self.is_preview:
                    self.source.notes.warn(
                        f"the table on line {number} {fate} the one on line {self.header_line}: "
                        "import each table by itself, with --param for what its title says"
                    )
                yield ""
            else:
                yield _MARKED_NUMBER.sub(r"\2", line) if is_own else ""

    def _text_lines(self) -> Iterator[str]:
        lines = self.source.lines.between(self.header_line, self.last_line)
        for line in self._markdown_lines(lines) if self.separator == "|" else lines:
            yield "\n" if _NOT_A_ROW.match(line) else f"{line}\n"
        yield _END  # swallowed only by a quotation that never closes

    def _records(self) -> Iterator[Row]:
        reader = csv.reader(self._text_lines(), delimiter=self.separator, skipinitialspace=True)
        line = self.header_line + 1
        try:
            for cells in reader:
                if cells == [_END]:
                    return
                following = self.header_line + reader.line_num + 1
                if following - line > _MAX_LINES_IN_A_ROW or (cells and _END in cells[-1]):
                    if self.is_preview:
                        return
                    raise InvalidInputError(f"line {line}", "a quotation mark is never closed")
                if any(map(str.strip, cells)):
                    yield Row(self, line, cells)
                line = following
        except csv.Error as error:
            raise InvalidInputError(f"line {line}", f"broken CSV: {error}") from None

    def rows(self) -> Iterator[Row]:
        """Without blank rows, the row of units and repeats of the header."""
        for row in self.scan():
            self.source.reached(row.line)
            yield row

    def scan(self) -> Iterator[Row]:
        """The same rows, for a look ahead that is not reported as progress."""
        records = islice(self._records(), len(self._unit_rows), None)
        return (row for row in records if row.cells != self._header_cells)

    def is_stray(self, row: Row) -> bool:
        """Whether a row is other output, as a program prints between or below the rows."""
        if any(map(str.strip, row.cells[len(self.columns) :])):
            reason = f"has {len(row.cells)} cells under {len(self.columns)} headings"
            raise InvalidInputError(row.where, f"{reason}: quote cells that hold the separator")
        return len(row.cells) <= min(3, max(1, len(self.columns) // 3))

    def _marks_in(self, index: int | None) -> set[DecimalMark]:
        if index not in self._marks:
            span = slice(None) if index is None else slice(index, index + 1)
            rows = islice(self._records(), _ROWS_SAMPLED)
            self._marks[index] = numbers.decimal_marks_in(
                cell.strip() for row in rows for cell in row.cells[span]
            )
        return self._marks[index]

    def decimal_mark(self, column: Column, digits: str, whole: bool) -> DecimalMark | None:
        """Settles a number such as `1,234` by its column, or failing that by the whole table."""
        if self.source.options.decimal:
            return self.source.options.decimal
        if whole:
            return "point" if "," in digits else "comma"
        marks = self._marks_in(column.index) or self._marks_in(None)
        if len(marks) == 1:
            return next(iter(marks))
        return "point" if not marks and "." in digits and self.separator != ";" else None


def find_tables(
    source: Source, keywords: str, is_header: Callable[[set[str]], bool], ends: str | None = None
) -> Iterator[Table]:
    """Each table whose header holds one of `keywords`, as "avg|mean", and satisfies `is_header`.

    A table runs to the next such header, or to a line that matches the pattern `ends`.
    """
    table, words = None, keywords.split("|")
    if not any(map(source.mentions, words)):
        return
    closing = re.compile(ends or "(?!)")
    for number, line in enumerate(source.lines, 1):
        header = None
        if not _HAS_A_NUMBER_CELL.search(line) and any(word in line.lower() for word in words):
            found = possible_headers(line)
            header = next((at for at in found if is_header({c.key for c in at[1]})), None)
        if table and (header or closing.match(line)):
            table.last_line = number - 1
            yield table
            table = None
        if header:
            table = Table(source, *header, number, len(source.lines))
    if table:
        yield table
