"""Works out the use of each column in a CSV of one's own."""

import re

from kernelwatch.formats.columns import Column
from kernelwatch.formats.mapping.cells import Cells
from kernelwatch.formats.mapping.quantities import (
    Quantity,
    is_measured,
    quantity_of,
    unit_doubt,
    unit_in_cells,
)
from kernelwatch.formats.mapping.run_facts import (
    A_MOMENT,
    fact_use,
    is_index,
    launch_facts,
    outcome_use,
    remaining_use,
)
from kernelwatch.formats.mapping.uses import DETAIL, FACT, Doubt, Use, Uses
from kernelwatch.formats.tables import Table
from kernelwatch.units import seconds_per
from kernelwatch.wire.mappings import ColumnRole

# Each role's headings, best first.
_HEADINGS: dict[ColumnRole, str] = {
    "kernel": "kernel kernelname name benchmark benchmarkname implementation impl provider "
    "function algorithm test library backend",
    "operation": "operation op",
    "date": "startedat date datetime timestamp",
    "commit": "commit sha commitsha commithash commitid gitsha gitcommit revision githash gitrev",
    "testbed": "testbed",
    "gpu": "gpuname devicename gpu device",
    "unit": "unit units timeunit",
    "commit_time": "committime committedat commitdate",
    "branch": "branch gitbranch",
    **{role: role for role in ("project", "method", "metric", "direction", "params")},
    **{role: role for role in ("subject", "dirty", "builtin", "excluded", "message")},
}


def _first_cell_matches(table: Table, column: Column | None, pattern: str) -> bool:
    first = next(table.scan(), None) if column else None
    return bool(first and re.match(pattern, first.text(column), re.I))


def named_roles(table: Table) -> dict[ColumnRole, Column]:
    """The columns whose heading is the name of their role."""
    found = {role: table.find(*headings.split()) for role, headings in _HEADINGS.items()}
    if not found["date"] and _first_cell_matches(
        table, table.find("time"), r"\d+[-/.]\d+[-/.]\d\d"
    ):
        found["date"] = table.find("time")
    if found["testbed"] or _first_cell_matches(table, found["gpu"], r"(\d\d?|\d*[.,]\d+)$"):
        found["gpu"] = None  # an index, or the GPU's time beside the CPU's
    if not _first_cell_matches(table, found["direction"], "(lower|higher)?$"):
        found["direction"] = None  # as forward or backward
    if _first_cell_matches(table, found["params"], r"\d+([.,]\d+)? ?[KMB]$"):
        found["params"] = None  # a model's size
    if not found["kernel"]:
        found["kernel"], found["method"] = found["method"], None
    return {role: column for role, column in found.items() if column and not column.unit}


def _quantities(table: Table, cells: dict[Column, Cells]) -> dict[Column, Quantity]:
    found = {}
    for column, own in cells.items():
        quantity, unit = quantity_of(table, column), unit_in_cells(own)
        if quantity is None and unit and own.all_match(r"\d+[.,]\d.*"):
            quantity = Quantity(unit, column.param_name, rank=0, is_unit_inside=True)
        if quantity and not own.all_match(A_MOMENT):
            found[column] = quantity
    # Beside a time, round numbers under `ms` or `ns` are the plurals of `m` and `n`.
    sizes = {
        c
        for c in found
        if c.label in ("ms", "ns") and not cells[c].has_fractions and cells[c].are_round
    }
    others = {c: q for c, q in found.items() if c not in sizes}
    return others if any(q.unit and q.is_time for q in others.values()) else found


def _candidates(
    table: Table, found: dict[Column, Quantity], cells: dict[Column, Cells], *, has_units: bool
) -> dict[Column, Quantity]:
    """The times and rates that could be series. `has_units` says that a column holds units."""
    timed = any(each.is_time and each.rank is not None for each in found.values())
    found = {c: q for c, q in found.items() if is_measured(c, cells[c], beside_a_time=timed)}
    central = {c: q for c, q in found.items() if q.rank is not None}
    stated = {c: q for c, q in central.items() if q.unit or has_units or unit_in_cells(cells[c])}
    given = table.source.options.unit
    candidates = {}
    for column, quantity in central.items():
        rivals = [each for each in stated.values() if each.is_time or not quantity.is_time]
        if quantity.is_unit_inside and not all(each.is_unit_inside for each in rivals):
            continue
        # Beside `time_ms`, a bare `score` is not in --unit ms, and `cuda_runtime` is a version.
        is_version = column.key.endswith("runtime") and quantity.subject
        is_given = given and bool(seconds_per(given)) == quantity.is_time and not is_version
        if column in stated or not rivals or is_given:
            candidates[column] = quantity
    return candidates or {c: q for c, q in found.items() if not q.is_spread}


def _value_uses(candidates: dict[Column, Quantity]) -> Uses:
    """Of each subject's columns, the one with the best statistic."""
    if len(candidates) > 1 and all(each.rank is None for each in candidates.values()):
        doubt = Doubt("is no median or mean, and one of several", ("value", "fact"))
        return dict.fromkeys(candidates, Use("value", doubt=doubt))
    best: dict[tuple[str, bool], Column] = {}
    for column, each in sorted(candidates.items(), key=lambda pair: pair[1].rank or 0):
        best.setdefault((each.subject, each.is_time), column)
    return {c: Use("value", candidates[c].unit, doubt=unit_doubt(c)) for c in best.values()}


def uses_of(table: Table, all_cells: dict[Column, Cells], chosen: Uses) -> Uses:
    roles = {role: column for role, column in named_roles(table).items() if column not in chosen}
    uses = {column: Use(role) for role, column in roles.items()}
    cells = {c: own for c, own in all_cells.items() if c.label and c not in uses}
    # An export has rates and other times beside each value, none of them a series of its own.
    if {"params", "metric", "unit"} <= roles.keys() and (value := table.find("value")):
        uses |= dict.fromkeys(cells, FACT) | {value: Use("value")}
        return uses | ({status: Use("status")} if (status := table.find("status")) else {})
    uses |= dict.fromkeys(table.unit_columns.values(), FACT)
    uses |= {c: use for c, own in cells.items() if (use := outcome_use(c, own))}
    cells = {column: own for column, own in cells.items() if column not in uses}
    quantities = _quantities(table, cells)
    free = {c: q for c, q in quantities.items() if chosen.get(c, Use("value")).role == "value"}
    values = _value_uses(_candidates(table, free, cells, has_units="unit" in roles))
    first_value = min((column.index for column in values), default=len(table.columns))
    for column, own in cells.items():
        if column in quantities or "params" in roles:
            uses[column] = values.get(column, FACT)
        else:
            follows_values = column.index > first_value
            uses[column] = fact_use(column, own, follows_values=follows_values) or remaining_use(
                column, own, follows_values=follows_values
            )
    launch = launch_facts([column for column in cells if column.index > first_value])
    uses |= {column: DETAIL for column in launch if uses[column].role == "param"}
    names = [column for column in cells if is_index(column) and uses[column] == DETAIL]
    if names and "kernel" not in roles:
        uses[names[0]] = Use("kernel")
    return {column: uses[column] for column in table.columns if column.label}
