"""Sum up a regression's changes by family of kernels, and say where each family is affected."""

import re
from collections import defaultdict
from math import copysign
from typing import Any

from sqlalchemy import Subquery, func, select
from sqlmodel import Session, col

from kernelwatch_app.regressions.replies import Family
from kernelwatch_app.results import SeriesRow
from kernelwatch_app.testbeds import TestbedRow

MAX_FAMILIES = 20

# The name before its template arguments, its parameters or its numbered variant.
_STEM = re.compile(r"[^<\[(/\s]+?(?=[_\-.]?[a-zA-Z]?\d|[<\[(/\s]|$)")


def family_name(operation: str | None, kernel: str) -> str:
    stem = _STEM.match(kernel)
    return operation or (stem[0] if stem and len(stem[0]) > 1 else kernel)


def families_of(session: Session, changes: Subquery) -> dict[int, list[Family]]:
    """By regression, the gravest first. `changes` has ChangeRow's columns, and `is_current`."""
    change = changes.c
    kinds: tuple[Any, ...] = (
        change.regression_id,
        col(SeriesRow.operation),
        col(SeriesRow.kernel),
        col(TestbedRow.name).label("testbed"),
        change.kind,
    )
    rises = func.max(change.after - change.before).label("rise")
    sizes = func.min(change.size).label("least"), func.max(change.size).label("most")
    rows = session.connection().execute(
        select(*kinds, *sizes, rises, func.count().label("changes"))
        .join_from(changes, SeriesRow, col(SeriesRow.id) == change.series_id)
        .join(TestbedRow, col(TestbedRow.id) == SeriesRow.testbed_id)
        .where(change.is_current)
        .group_by(*kinds)
    )
    grouped: dict[tuple[int, str, str], list[Any]] = defaultdict(list)
    for row in rows:
        grouped[row.regression_id, family_name(row.operation, row.kernel), row.kind].append(row)
    families: dict[int, list[Family]] = defaultdict(list)
    for key in sorted(grouped, key=lambda key: (-max(row.most for row in grouped[key]), key)):
        if len(families[key[0]]) < MAX_FAMILIES:
            families[key[0]].append(_family(key[1], grouped[key]))
    return families


def _family(name: str, rows: list[Any]) -> Family:
    mildest, gravest = min(rows, key=lambda row: row.least), max(rows, key=lambda row: row.most)
    is_level = gravest.kind == "level"
    return Family(
        name=name,
        kind=gravest.kind,
        testbeds=sorted({row.testbed for row in rows}),
        change_count=sum(row.changes for row in rows),
        least_effect=copysign(mildest.least, mildest.rise) if is_level else None,
        greatest_effect=copysign(gravest.most, gravest.rise) if is_level else None,
    )
