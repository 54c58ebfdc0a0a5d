"""Triton's perf_report, and any CSV like it: columns of sizes, then a column for each kernel."""

import re
from dataclasses import replace
from itertools import takewhile

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import NOTES, Column, words_of
from kernelwatch.formats.mapping.cells import Cells, cells_of
from kernelwatch.formats.mapping.choices import chosen_uses, yields_to
from kernelwatch.formats.mapping.quantities import is_measured, quantity_of, unit_doubt
from kernelwatch.formats.mapping.run_facts import fact_use, is_index, outcome_use, remaining_use
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import FACT, PARAM, Doubt, Use, Uses
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.readers.own_tables import first_table, has_numbers_below
from kernelwatch.formats.readers.plain_columns import named_roles
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row
from kernelwatch.formats.text import quoted

# Rounded to one decimal, a short column of results can be all whole numbers.
_PROVIDER = re.compile(r"(triton|(py)?torch|cublas|rocblas|cudnn|cutlass)( \W|$)", re.I)
_KERNEL_WORD = re.compile(
    r"triton|torch|blas|cudnn|cutlass|cuda|[cg]pu|naive|base|ref|eager|compile|fused|ours|mine",
    re.I,
)
_NAMES_KERNELS = re.compile(
    r"name|variant|version|method|kernel\w*|impl\w*|algo\w*|strategy|approach"
)
_NO_KERNEL = {
    "size",
    "mb",
    "gb",
    "megapixels",
    "params",
    "density",
    "sparsity",
    "ratio",
    "intensity",
}
_DERIVED = re.compile(r"diff|speedup|.*-(min|max)")


class _Reader(TableReader):
    format_id = "triton"
    has_summary_rows = has_own_headings = True
    keeps_labels = True

    def work_out_uses(self) -> Uses:
        table, chosen = self.table, chosen_uses(self.table)
        self._cells = {column: own for column, own in cells_of(table).items() if column.label}
        roles = named_roles(table)
        uses = {roles[role]: Use(role) for role in ("commit", "date", "branch") if role in roles}
        uses |= {c: use for c in self._cells if c not in uses and (use := self._no_size(c))}
        uses |= {c: use for c, use in chosen.items() if not yields_to(use, uses.get(c, use))}
        columns = [c for c in self._cells if uses.get(c, PARAM).role in ("param", "value")]
        sizes = self._sizes(columns, chosen) if columns else {}
        results = [column for column in columns if column not in sizes]
        uses |= sizes | self._results(results, list(sizes))
        for column, use in sizes.items():
            cells, is_late = self._cells[column], bool(results) and column.index > results[0].index
            if use == PARAM and column.index and (is_late or not cells.has_fractions):
                uses[column] = remaining_use(column, cells, follows_values=is_late)
        return {column: uses[column] for column in self._cells}

    def _unit(self, column: Column) -> str | None:
        quantity = quantity_of(self.table, column)
        return quantity.unit if quantity else None

    def _no_size(self, column: Column) -> Use | None:
        """For a column that is neither a size nor a kernel's results."""
        cells, quantity = self._cells[column], quantity_of(self.table, column)
        if _DERIVED.fullmatch(column.key) or (quantity and quantity.is_spread):
            return FACT
        if quantity and quantity.unit:
            others = [
                q for c in self._cells if c is not column and (q := quantity_of(self.table, c))
            ]
            timed = any(other.unit and other.is_time for other in others)
            is_extreme = quantity.rank is None and quantity.subject
            outranked = is_extreme and any(
                other.subject == quantity.subject and other.rank is not None for other in others
            )
            return (
                FACT if outranked or not is_measured(column, cells, beside_a_time=timed) else None
            )
        use = outcome_use(column, cells) or fact_use(column, cells)
        if is_index(column):
            following = next((c for c in self._cells if c.index > column.index), column)
            return None if self._holds_results(following) else use
        if use and use.may_be_param and column.index == 0:
            return None  # what the table sweeps, as a clock or a number of samples
        is_no_kernel = _NO_KERNEL & set(words_of(column.label)) or column.key == "dropout"
        if column.index and cells.has_fractions and is_no_kernel:
            return Use("fact", may_be_param="always")
        # A kernel may be called `Triton loss` or `shared registers`.
        is_derived = {"speedup", "vs", "error", "err", "diff", "%"} & set(words_of(column.label))
        if use and use.role == "fact" and not is_derived and cells.has_fractions:
            bare = not any(map(self._unit, self._cells))
            return None if bare and len(words_of(column.label)) > 1 else use
        return use

    def _holds_results(self, column: Column) -> bool:
        cells = self._cells[column]
        all_lost_in_rounding = cells.are_numbers and not any(cells.numbers)
        return bool(
            self._unit(column)
            or _PROVIDER.match(column.label)
            or (cells.has_gaps and (cells.are_numbers or not cells.texts))
            or all_lost_in_rounding
            or cells.has_fractions
        )

    def _sizes(self, columns: list[Column], chosen: Uses) -> Uses:
        """The file does not say how many lead it; sizes are whole numbers, results are not."""
        given = {column: use for column, use in chosen.items() if use.role == "param"}
        columns = [column for column in columns if column not in chosen]
        if self.source.options.param_column or not columns:
            return given
        is_pair = len(columns) == sum(column.key not in NOTES for column in self._cells) == 2
        if is_pair and not columns[0].unit and not chosen:
            return {columns[0]: PARAM}
        whole = [column for column in columns if not self._holds_results(column)]
        first = [] if given and columns[0] not in whole else columns[:1]
        leading = [*first, *takewhile(whole.__contains__, columns[1:])]
        if any(map(self._unit, self._cells)):
            leading = [c for c in columns if not self._unit(c) and c in leading + whole]
        leading += [c for c in whole if c not in leading and not self._cells[c].are_numbers]
        has_results = len(leading) < len(columns) or any(u.role == "value" for u in chosen.values())
        # The first column may hold fractions, unless later ones look more like sizes than it does.
        misplaced = columns[0] not in whole and not set(whole) <= set(leading)
        if has_results and (leading or given) and not misplaced:
            return given | dict.fromkeys(leading, PARAM)
        reason = "may hold sizes or results (--param-column names all the sizes)"
        doubted = Use("param", doubt=Doubt(reason, ("param", "value:UNIT")))
        return given | {c: doubted for c in columns if c in leading + whole}

    def _results(self, columns: list[Column], sizes: list[Column]) -> Uses:
        given = self.source.options.unit
        units = {column: self._unit(column) for column in columns}
        # Triton repeats the script's axis label in every heading, and that label can be wrong.
        override = given if len(set(units.values())) == 1 else None
        uses = {c: Use("value", override or units[c], doubt=unit_doubt(c)) for c in columns}
        bare = [c for c in columns if not units[c] and not _KERNEL_WORD.search(c.label)]
        if any(units.values()):
            doubt = Doubt("has no unit, where other columns have one", ("value", "param", "fact"))
            unused = Use("value", doubt=doubt) if given else Use("fact", may_be_param="always")
            return uses | dict.fromkeys(bare, unused)
        if len(bare) > 1 and any(_NAMES_KERNELS.fullmatch(column.key) for column in sizes):
            doubt = Doubt("is one of several columns that could be the value", ("value", "fact"))
            return uses | dict.fromkeys(bare, Use("value", doubt=doubt))
        whole = [
            c for c in columns if self._cells[c].all_match(r"\d+") and not _PROVIDER.match(c.label)
        ]
        if any(self._cells[column].has_fractions for column in columns):
            doubt = Doubt(
                "holds whole numbers, unlike the other results", ("param", "value", "fact")
            )
            uses |= dict.fromkeys(whole, Use("value", doubt=doubt))
        return uses

    def value_name(self, column: Column) -> str:
        return column.kernel_name

    def names(self, row: Row, column: Column) -> tuple[str, str | None]:
        return column.label, None

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        operation = item.operation or self.source.title
        return replace(item, kernel=column.kernel_name, operation=operation)

    def _refuse_gaps(self, column: Column) -> None:
        """Sizes are all numbers or all words; a mixture is a damaged file."""
        cells = self._cells[column]
        if not cells.are_numbers or len(cells.numbers) == len(cells.texts):
            return
        for row in self.table.scan():
            if row.text(column) in cells.texts and isinstance(row.param(column), str):
                reason = f"{quoted(row.text(column))} under {quoted(column.label)} is not a number"
                raise InvalidInputError(row.where, reason)

    def _warn_of_rounding(self, cells: list[Cells]) -> None:
        least = min((number for each in cells for number in each.numbers if number > 0), default=0)
        if 0 < least < 100 and all(each.all_match(r"\d+[.,]\d") for each in cells):
            self.source.notes.warn(
                f"the values have one decimal, so {least:g} moves in steps of {10 / least:.2g}%: "
                "give Triton's run() a save_precision, or report a smaller unit"
            )

    def items(self) -> Items:
        for column in self.having("param"):
            self._refuse_gaps(column)
        self._warn_of_rounding([self._cells[c] for c in self.values if self._cells[c].texts])
        return super().items()


def read(source: Source) -> Items:
    if table := first_table(source, has_numbers_below):
        yield from _Reader(table).items()
