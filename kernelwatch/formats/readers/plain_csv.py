"""A CSV of one's own, or one that Kernelwatch exported: a row for each measurement."""

from kernelwatch.formats.mapping.cells import cells_of
from kernelwatch.formats.mapping.choices import chosen_uses
from kernelwatch.formats.mapping.quantities import quantity_of
from kernelwatch.formats.mapping.table_reader import TableReader
from kernelwatch.formats.mapping.uses import Uses
from kernelwatch.formats.measurements import Items
from kernelwatch.formats.readers.own_tables import first_table, has_numbers_below
from kernelwatch.formats.readers.plain_columns import named_roles, uses_of
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table


class _Reader(TableReader):
    format_id = "csv"
    has_summary_rows = has_own_headings = True

    def work_out_uses(self) -> Uses:
        return uses_of(self.table, cells_of(self.table), chosen_uses(self.table))


def _is_header(table: Table) -> bool:
    """It has a value, and its headings are not the names of kernels, as Triton's are."""
    roles = named_roles(table)
    others = (column for column in table.columns if column not in roles.values())
    found = [each for column in others if (each := quantity_of(table, column))]
    central = [each for each in found if each.rank is not None]
    if table.find("method") is roles.get("kernel"):
        roles.pop("kernel", None)
    if "kernel" in roles:
        return bool(central) or any(each.unit and not each.is_spread for each in found)
    generic = any(not each.subject for each in central)
    return generic or bool(central and ("commit" in roles or "date" in roles))


def read(source: Source) -> Items:
    table, options = first_table(source, _is_header), source.options
    names_kernel = any(choice.endswith("=kernel") for choice in options.column)
    if table is None and (options.format == _Reader.format_id or names_kernel):
        table = first_table(source, has_numbers_below)
    if table:
        yield from _Reader(table).items()
