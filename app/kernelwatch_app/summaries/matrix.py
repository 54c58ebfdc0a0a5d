"""Kernels by shapes: a table for each operation and testbed, a page of kernels at a time."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from fastapi import Query
from sqlmodel import Session, col, select

from kernelwatch.wire.diagnosis import ShareCaveat
from kernelwatch.wire.fields import WireModel
from kernelwatch.wire.params import Params, params_key
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import SeriesRow, matching_words
from kernelwatch_app.summaries.groups import NO_OPERATION, members
from kernelwatch_app.summaries.movement import Floats
from kernelwatch_app.summaries.scope import Scope, ScopeQuery

MAX_ROWS = 60
MAX_CELLS = 2000
"""A page ends with the row that reaches it."""


@dataclass
class MatrixQuery(ScopeQuery):
    by: Annotated[
        Literal["change", "gain", "baseline", "share"], Query(description="The order of the rows.")
    ] = "change"
    q: Annotated[str, Query(max_length=500, description="As for `/series`.")] = ""
    operation: str | None = None
    tag: str | None = None
    offset: Annotated[int, Query(ge=0, le=10**9, description="The rows to pass over.")] = 0


class MatrixCell(WireModel):
    series_id: int
    status: str
    value: float | None
    change: float | None
    """Positive is worse. Null where the series lacks a level now or then."""
    moved: bool
    """By more than its noise."""
    vs_baseline: float | None
    share: float | None
    share_caveat: ShareCaveat | None
    """Why `share` cannot be taken as it reads."""
    current: bool
    """It was measured in the period, and had not stopped by its end."""
    quiet: bool
    """As in the summary: its next usable result is overdue."""
    unsettled: float | None
    """How much worse than its level the newest point is, while no other bears that out."""


class MatrixRow(WireModel):
    kernel: str
    builtin: bool
    cells: list[MatrixCell | None]
    """One for each of the table's cases."""


class MatrixTable(WireModel):
    operation: str | None
    testbed: str
    metric: str
    method: str
    unit: str
    cases: list[Params]
    rows: list[MatrixRow]


class Matrix(WireModel):
    period: str
    fitted: bool
    tables: list[MatrixTable]
    total_rows: int
    next_offset: int | None


def read_matrix(session: Session, project: ProjectRow, asked: MatrixQuery) -> Matrix:
    conditions = matching_words(asked.q)
    if asked.operation == NO_OPERATION:
        conditions.append(col(SeriesRow.operation).is_(None))
    elif asked.operation:
        conditions.append(col(SeriesRow.operation) == asked.operation)
    scope = Scope(session, project, asked, *conditions)
    columns = scope.columns
    shown = np.arange(columns.size)
    if asked.tag:
        tagged = dict(members(columns, "tag", scope.testbeds, project.tags or {}))
        shown = tagged.get(asked.tag, shown[:0])

    row_of, rows = columns.numbered_by("operation", "kernel", "builtin", "testbed_id", "metric")
    worst = np.full(len(rows), -np.inf)
    np.maximum.at(worst, row_of[shown], _gravity(scope, asked.by)[shown])
    found, cells = np.unique(row_of[shown], return_counts=True)
    page = np.argsort(-worst[found], kind="stable")[asked.offset : asked.offset + MAX_ROWS]
    page = page[: np.searchsorted(cells[page].cumsum(), MAX_CELLS) + 1]
    places = [place for row in found[page] for place in shown[row_of[shown] == row].tolist()]

    end = asked.offset + len(page)
    return Matrix(
        period=scope.period_words,
        fitted=scope.fitted,
        tables=_tables(session, scope, places),
        total_rows=len(found),
        next_offset=end if end < len(found) else None,
    )


def _gravity(scope: Scope, by: str) -> Floats:
    """Failures, then what is slower, quiet or faster, in that order; or else the slowest."""
    columns, movement = scope.columns, scope.movement
    if by == "gain":
        return -movement.worsening
    if by == "change":
        moved = np.where(movement.faster, np.tanh(-movement.worsening), 0.0)
        gravity = np.select(
            [movement.slower, movement.unsettled, scope.silence.quiet],
            [1 + movement.worsening, 1 + movement.odd_worsening, 1.0],
            moved,
        )
    elif by == "baseline":
        gravity = np.where(columns.has_baseline, -columns["vs_baseline"], np.nan)
    else:
        # Wrong counts need mending, and by their number they would pass for the best.
        gravity = np.where(columns.has_implausible_share, 1.0, -columns["share"])
    return np.where(columns.works, np.nan_to_num(gravity, nan=-1e300), 1e300)


def _tables(session: Session, scope: Scope, places: list[int]) -> list[MatrixTable]:
    raw = scope.columns.raw
    chosen = among(session, SeriesRow.id, [raw["id"][place] for place in places])
    details = select(SeriesRow.id, SeriesRow.params, SeriesRow.method).where(chosen)
    in_order = session.exec(details.order_by(col(SeriesRow.sort_key))).all()
    about = {each: (params_key(params), method) for each, params, method in in_order}
    cases = {about[each][0]: params for each, params, _ in in_order}

    tables: dict[tuple[str, ...], dict[tuple[str, bool], dict[str, MatrixCell]]]
    tables = defaultdict(lambda: defaultdict(dict))
    for place in places:
        case, method = about[raw["id"][place]]
        testbed = scope.testbeds[raw["testbed_id"][place]]
        table = (raw["operation"][place], testbed, raw["metric"][place], method, raw["unit"][place])
        tables[table][raw["kernel"][place], raw["builtin"][place]][case] = _cell(scope, place)
    described = []
    for (operation, testbed, metric, method, unit), rows in tables.items():
        used = {case for cells in rows.values() for case in cells}
        keys = [key for key in cases if key in used]
        described.append(
            MatrixTable(
                operation=operation,
                testbed=testbed,
                metric=metric,
                method=method,
                unit=unit,
                cases=[cases[key] for key in keys],
                rows=[
                    MatrixRow(kernel=kernel, builtin=builtin, cells=list(map(cells.get, keys)))
                    for (kernel, builtin), cells in rows.items()
                ],
            )
        )
    return described


def _cell(scope: Scope, place: int) -> MatrixCell:
    raw, movement, works = scope.columns.raw, scope.movement, scope.columns.works[place]
    figures = ("value", "vs_baseline", "share", "share_caveat")
    return MatrixCell(
        series_id=raw["id"][place],
        status=raw["status"][place],
        **{name: raw[name][place] if works else None for name in figures},
        change=np.expm1(movement.worsening[place]) if movement.compared[place] else None,
        moved=bool(movement.slower[place] or movement.faster[place]),
        current=bool(scope.current[place] and not scope.silence.overdue[place]),
        quiet=bool(scope.silence.quiet[place]),
        unsettled=np.expm1(movement.odd_worsening[place]) if movement.unsettled[place] else None,
    )
