"""Finding series: filters, words, and pages in the order in which people read them."""

import base64
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import case, false, func, literal, true, tuple_
from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.routing import LARGEST_ID
from kernelwatch_app.projects.tables import ProjectRow
from kernelwatch_app.results.lines import line_in_each_project
from kernelwatch_app.results.replies import Facet, Facets, SeriesPage
from kernelwatch_app.results.summaries import SERIES_IN_CONTEXT, summarize
from kernelwatch_app.results.tables import MAIN_LINE, ResultRow, RunRow, SeriesRow
from kernelwatch_app.testbeds.tables import TestbedRow

_MOST_BRANCHES = 200
_HAS_HISTORY = col(SeriesRow.default_line).is_not(None)


@dataclass
class SeriesFilter:
    q: Annotated[
        str,
        Query(max_length=500, description="Words, all in the names, params, metric or testbed."),
    ] = ""
    project: str | None = None
    testbed: str | None = None
    branch: str | None = None
    operation: str | None = None
    kernel: str | None = None
    metric: str | None = None
    method: str | None = None
    builtin: bool | None = None


def search_series(
    session: Session, wanted: SeriesFilter, cursor: str | None, limit: int
) -> SeriesPage:
    matching = SERIES_IN_CONTEXT.where(*_conditions(wanted))
    total = session.execute(matching.with_only_columns(func.count())).scalar_one()
    order = (col(SeriesRow.sort_key), col(SeriesRow.id))
    if cursor:
        matching = matching.where(tuple_(*order) > tuple_(*_place_of(cursor)))
    found = session.exec(matching.order_by(*order).limit(limit + 1)).all()
    return SeriesPage(
        items=summarize(session, found[:limit], wanted.branch),
        next=_cursor_after(found[limit - 1][0]) if len(found) > limit else None,
        total=total,
    )


def facets(session: Session, project: str | None, *, only_this_project: bool) -> Facets:
    """Of one project, if given. The list of projects stays whole, so that another can be chosen."""
    of_project = [] if project is None else [col(ProjectRow.name) == project]

    def counted(column: Any, conditions: list[Any]) -> list[Facet]:
        listed = SERIES_IN_CONTEXT.where(_HAS_HISTORY, column.is_not(None), *conditions)
        groups = listed.with_only_columns(column, func.count()).group_by(column).order_by(column)
        return [Facet(name=name, count=count) for name, count in session.execute(groups)]

    return Facets(
        projects=counted(col(ProjectRow.name), of_project if only_this_project else []),
        testbeds=counted(col(TestbedRow.name), of_project),
        operations=counted(col(SeriesRow.operation), of_project),
        metrics=counted(col(SeriesRow.metric), of_project),
        branches=_branches(session, of_project),
    )


def _branches(session: Session, of_project: list[Any]) -> list[Facet]:
    """Main first, then those that ran most lately."""
    lines = session.exec(
        select(RunRow.line, func.max(RunRow.branch), ProjectRow.main_branch, func.count())
        .join(ProjectRow)
        .where(col(RunRow.line).is_not(None), *of_project)
        .group_by(col(ProjectRow.id), col(RunRow.line))
        .order_by(col(RunRow.line) != MAIN_LINE, func.max(RunRow.id).desc())
        .limit(_MOST_BRANCHES)
    )
    counts: dict[str, int] = {}
    for line, branch, main_branch, count in lines:
        name = line or main_branch or branch or "main"
        counts[name] = counts.get(name, 0) + count
    return [Facet(name=name, count=count) for name, count in counts.items()]


def _conditions(wanted: SeriesFilter) -> list[Any]:
    equal = (
        (ProjectRow.name, wanted.project),
        (TestbedRow.name, wanted.testbed),
        (SeriesRow.operation, wanted.operation),
        (SeriesRow.kernel, wanted.kernel),
        (SeriesRow.metric, wanted.metric),
        (SeriesRow.method, wanted.method),
        (SeriesRow.builtin, wanted.builtin),
    )
    conditions: list[Any] = [column == value for column, value in equal if value not in (None, "")]
    conditions += [
        col(SeriesRow.search_text).contains(word, autoescape=True)
        for word in wanted.q.lower().split()
    ]
    if wanted.branch:
        line = line_in_each_project(wanted.branch)
        # A scalar subquery stays one probe of the index; Postgres may turn EXISTS into a scan.
        probe = select(ResultRow.series_id).where(
            ResultRow.series_id == SeriesRow.id, ResultRow.line == line
        )
        probe = probe.order_by(col(ResultRow.position)).limit(1).correlate(SeriesRow, ProjectRow)
        conditions.append(
            case(
                (col(SeriesRow.default_line) == line, true()),
                (line == MAIN_LINE, false()),
                else_=probe.scalar_subquery().is_not(None),
            )
        )
    return [_HAS_HISTORY, *conditions]


def _cursor_after(series: SeriesRow) -> str:
    return base64.urlsafe_b64encode(f"{series.id} {series.sort_key}".encode()).decode().rstrip("=")


def _place_of(cursor: str) -> tuple[Any, Any]:
    try:
        number, sort_key = base64.urlsafe_b64decode(f"{cursor}==").decode().split(" ", 1)
        if 0 <= int(number) <= LARGEST_ID and "\x00" not in sort_key:
            return literal(sort_key), literal(int(number))
    except ValueError:
        pass
    raise InvalidInputError("cursor", "must be the `next` of an earlier page")
