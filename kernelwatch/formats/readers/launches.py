"""What the NVIDIA profilers' files share: a launch's shape, added columns, rows of no kernel."""

import re

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.cells import cells_of
from kernelwatch.formats.mapping.run_facts import fact_use
from kernelwatch.formats.tables import Table
from kernelwatch.wire.params import ParamValue

_TRANSFER = re.compile(r"\[(CUDA |Unified Memory|memcpy|memset)", re.I)


def is_transfer(name: str) -> bool:
    return _TRANSFER.match(name) is not None


def launch_shape(grid: str, block: str) -> dict[str, ParamValue]:
    """`(8, 1, 1)` and `8  1  1` are both `8x1x1`."""
    sizes = {"grid": re.findall(r"\d+", grid), "block": re.findall(r"\d+", block)}
    return {name: "x".join(numbers) for name, numbers in sizes.items() if numbers}


def added_columns(
    table: Table, own_keys: re.Pattern[str], among: list[Column] | None = None
) -> dict[Column, str]:
    """Those that the profiler does not write, and that a script added to tell cases apart."""
    added = [c for c in among or table.columns if c.label and not own_keys.fullmatch(c.key)]
    if not added or next(table.scan(), None) is None:
        return {}
    cells = cells_of(table)
    uses = {column: fact_use(column, cells[column]) for column in added}
    return {c: c.param_name for c, use in uses.items() if use is None or use.may_be_param}
