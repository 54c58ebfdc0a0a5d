"""A saved mapping, then the flags, laid over the uses that a format worked out."""

import re
import shlex
from dataclasses import replace
from typing import cast, get_args

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, headings_of, key_of
from kernelwatch.formats.mapping.quantities import Quantity, as_quantity
from kernelwatch.formats.mapping.saved import saved_mapping
from kernelwatch.formats.mapping.uses import VERDICTS, Use, Uses
from kernelwatch.formats.tables import Table
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import direction_of
from kernelwatch.wire.mappings import MAX_COLUMNS, ColumnRole, MappedColumn, TableMapping
from kernelwatch.wire.results import Direction

ROLES_OF_MANY = ("param", "detail", "value", "fact", "status", "correct", "failed")
"""Any other role is one column's."""

_CHOICE = re.compile(r"(\w+)(?::([^:]{0,200}))?(?::(lower|higher))?")
_MAX_QUESTIONS = 5


def _column_named(table: Table, name: str) -> Column:
    headings = headings_of(table.columns)
    same = [column for column, heading in headings.items() if heading == name.strip()]
    same += [c for c, heading in headings.items() if key_of(name) == key_of(heading)]
    same += [column for column in headings if key_of(name) == column.key]
    if not same:
        listed = ", ".join(map(quoted, list(headings.values())[:30]))
        reason = f"there is no column {quoted(name)}, only {listed}"
        raise InvalidInputError(f"line {table.header_line}", reason)
    return same[0]


def _parsed(text: str) -> Use:
    found = _CHOICE.fullmatch(text.strip())
    if not found or found[1] not in get_args(ColumnRole) or (found[2] and found[1] != "value"):
        roles = ", ".join(get_args(ColumnRole))
        reason = f"{quoted(text)} is not value:UNIT, value:UNIT:higher, or one of {roles}"
        raise InvalidInputError("--column", reason)
    role, direction = cast("ColumnRole", found[1]), cast("Direction | None", found[3])
    return Use(role, found[2] or None, direction, given=True)


def _flagged_uses(table: Table) -> Uses:
    options = table.source.options
    choices = [(name, "param") for name in options.param_column]
    choices += [(name, "value") for name in options.value_column]
    choices += [assignment.rpartition("=")[::2] for assignment in options.column]
    return {_column_named(table, name): _parsed(text) for name, text in choices}


def chosen_uses(table: Table) -> Uses:
    """The uses that a person has settled. A format works out the rest around them."""
    chosen = Uses()
    if saved := saved_mapping(table.source, table.columns):
        table.source.notes.used_saved_mapping = True
        for each in saved.columns:
            column = _column_named(table, each.heading)
            is_overridden = table.source.options.unit not in (None, saved.unit)
            unit = (
                None if is_overridden and not as_quantity(table, column, None).unit else each.unit
            )
            chosen[column] = Use(
                each.role, unit, each.direction if unit == each.unit else None, each.given
            )
    return chosen | _flagged_uses(table)


def yields_to(saved: Use, worked_out: Use) -> bool:
    """A column of errors is blank on a good night, and must not be saved as one to pass over."""
    return not saved.given and saved.role not in VERDICTS and worked_out.role in VERDICTS


def with_choices(table: Table, worked_out: Uses) -> Uses:
    options, uses = table.source.options, dict(worked_out)
    chosen = chosen_uses(table)
    for column, use in chosen.items():
        own = uses.get(column, use)
        if yields_to(use, own):
            continue
        if own.role != use.role:
            uses[column] = use
        elif use.given or own.doubt or use.unit:
            unit, direction = use.unit or own.unit, use.direction or own.direction
            uses[column] = replace(use, unit=unit, direction=direction)
    # These flags name all the columns of their role, and most roles are one column's.
    taken = {use.role for use in chosen.values() if use.given and use.role not in ROLES_OF_MANY}
    taken |= {"param"} if options.param_column else set()
    taken |= {"value"} if options.value_column else set()
    flagged = _flagged_uses(table)
    for column, use in uses.items():
        if column in flagged or (use.given and use.role not in ("param", "value")):
            continue
        if use.role in taken:
            displaced = "param" if use.role in ("kernel", "operation") else "fact"
            uses[column] = Use(cast("ColumnRole", displaced), given=True)
        elif use.may_be_param and options.param_column:
            uses[column] = Use("fact", given=True)
    return uses


def describe(table: Table, format_id: str, uses: Uses) -> TableMapping:
    if len(uses) > MAX_COLUMNS:
        raise InvalidInputError(f"line {table.header_line}", f"has over {MAX_COLUMNS:,} columns")
    options, first = table.source.options, next(table.scan(), None)
    columns = []
    for column, heading in headings_of(table.columns).items():
        use = uses[column]
        unit = as_quantity(table, column, use.unit).unit if use.role == "value" else None
        unit = unit and unit[:200]
        columns.append(
            MappedColumn(
                heading=heading,
                role=use.role,
                unit=unit,
                direction=use.direction or (direction_of(unit) if unit else None),
                given=use.given,
                example=first.text(column)[:60] if first else None,
                doubt=use.doubt and use.doubt.reason,
            )
        )
    unsaid = options.model_dump(include={"unit", "direction", "decimal", "date_order"})
    return TableMapping(format=format_id, columns=columns, **unsaid)


def flags_for(table: Table, column: Column, *answers: str) -> str:
    heading = headings_of(table.columns)[column]
    if not (table.source.options.unit or as_quantity(table, column, None).unit):
        answers = tuple("value:UNIT" if answer == "value" else answer for answer in answers)
    return " or ".join(f"--column {shlex.quote(f'{heading}={answer}')}" for answer in answers)


def unit_question(table: Table, values: dict[Column, Quantity], where: str) -> InvalidInputError:
    columns = [column for column, value in values.items() if not value.unit]
    labels = ", ".join(quoted(column.label) for column in columns[:30])
    reason = f"the unit of {labels} is not stated: give --unit, as ms or TFLOPS"
    if len(columns) == 1 and table.find("metric"):
        reason += ", if every metric is in that unit"
    if len(columns) > 1:
        own = flags_for(table, columns[0], "value", "fact")
        reason += f", if these are all in one unit; else give {own}, and so for each"
    elif len(values) > 1:
        reason += f", or {flags_for(table, columns[0], 'fact')}"
    return InvalidInputError(where, reason)


def require_settled(table: Table, uses: Uses) -> None:
    questions = [
        f"{quoted(column.label)} {use.doubt.reason}: "
        f"give {flags_for(table, column, *use.doubt.answers)}"
        for column, use in uses.items()
        if use.doubt
    ]
    questions += [
        f"{quoted(column.label)} is in {unit}, of which {implied} is better: give another unit"
        for column, use in uses.items()
        if (unit := use.unit or column.unit)
        and (implied := direction_of(unit))
        and use.direction not in (None, implied)
    ]
    roles = [use.role for use in uses.values()]
    if "value" not in roles:
        questions.append("no column is known to hold the values: give --value-column HEADING")
    questions += [
        f"only one column can be the {role}"
        for role in dict.fromkeys(roles)
        if roles.count(role) > 1 and role not in ROLES_OF_MANY
    ]
    if (unasked := len(questions) - _MAX_QUESTIONS) > 0:
        shortcut = "or name every value with --value-column and every param with --param-column"
        questions[_MAX_QUESTIONS:] = [f"and {unasked} more; {shortcut}"]
    if questions:
        raise InvalidInputError(f"line {table.header_line}", "; ".join(questions))
