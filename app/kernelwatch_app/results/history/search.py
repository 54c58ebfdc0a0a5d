"""Finding series: filters, words, and pages in the order in which people read them."""

import base64
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import and_, case, false, func, literal, or_, true, tuple_
from sqlmodel import Session, col, select

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.ids import LARGEST_ID
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.branches import key_in_each_project
from kernelwatch_app.results.history.replies import SeriesPage
from kernelwatch_app.results.history.summaries import SERIES_IN_CONTEXT, summarize
from kernelwatch_app.results.tables import MAIN_KEY, ResultRow, SeriesRow
from kernelwatch_app.testbeds import TestbedRow

HAS_HISTORY = col(SeriesRow.default_branch_key).is_not(None)
_MAX_SHARING_A_VALUE = 16


@dataclass
class SeriesFilter:
    q: Annotated[
        str,
        Query(
            max_length=500,
            description="Words, all in the names, params, metric, testbed or project.",
        ),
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
    conditions = conditions_of(wanted)
    matching = SERIES_IN_CONTEXT.where(*conditions)
    order = (col(SeriesRow.sort_key), col(SeriesRow.id))
    if cursor:
        matching = matching.where(tuple_(*order) > tuple_(*_place_of(cursor)))
    found = session.connection().execute(matching.order_by(*order).limit(limit + 1)).all()
    total = len(found)
    if cursor or total > limit:
        counted = select(func.count()).select_from(SeriesRow).where(*conditions)
        total = session.exec(counted.join(ProjectRow) if wanted.branch else counted).one()
    return SeriesPage(
        items=summarize(session, found[:limit], wanted.branch),
        next=_cursor_after(found[limit - 1]) if len(found) > limit else None,
        total=total,
    )


def matching_words(query: str) -> list[Any]:
    """A series is found by what the pages call it: `gemm/my-sgemm`, `m=n=k=4096`, its project."""
    text = col(SeriesRow.search_text)
    conditions = []
    for word in query.lower().replace(" \u00b7 ", " ").split():
        named = select(ProjectRow.id).where(
            func.lower(ProjectRow.name).contains(word, autoescape=True)
        )
        ways = [
            text.contains(word, autoescape=True),
            col(SeriesRow.project_id).in_(named.correlate(None)),
        ]
        # The text holds the operation, a space, and the kernel. Either may have slashes of its own.
        if "/" in word:
            ways.append(func.replace(text, " ", "/").contains(word, autoescape=True))
        *names, value = word.split("=")
        if len(names) > 1:
            terms = [f" {name}={value} " for name in names[:_MAX_SHARING_A_VALUE]]
            ways.append(and_(*(text.contains(term, autoescape=True) for term in terms)))
        conditions.append(or_(*ways))
    return conditions


def conditions_of(wanted: SeriesFilter) -> list[Any]:
    equal = (
        (SeriesRow.operation, wanted.operation),
        (SeriesRow.kernel, wanted.kernel),
        (SeriesRow.metric, wanted.metric),
        (SeriesRow.method, wanted.method),
        (SeriesRow.builtin, wanted.builtin),
    )
    conditions: list[Any] = [column == value for column, value in equal if value not in (None, "")]
    conditions += matching_words(wanted.q)
    # By id, so that a count needs no join.
    for column, table, name in (
        (SeriesRow.project_id, ProjectRow, wanted.project),
        (SeriesRow.testbed_id, TestbedRow, wanted.testbed),
    ):
        if name:
            named = select(table.id).where(table.name == name).correlate(None)
            conditions.append(column == named.scalar_subquery())
    if wanted.branch:
        branch_key = key_in_each_project(wanted.branch)
        # A scalar subquery stays one probe of the index; Postgres may turn EXISTS into a scan.
        probe = select(ResultRow.series_id).where(
            ResultRow.series_id == SeriesRow.id, ResultRow.branch_key == branch_key
        )
        probe = probe.order_by(col(ResultRow.position)).limit(1).correlate(SeriesRow, ProjectRow)
        conditions.append(
            case(
                (col(SeriesRow.default_branch_key) == branch_key, true()),
                (branch_key == MAIN_KEY, false()),
                else_=probe.scalar_subquery().is_not(None),
            )
        )
    return [HAS_HISTORY, *conditions]


def _cursor_after(series: Any) -> str:
    return base64.urlsafe_b64encode(f"{series.id} {series.sort_key}".encode()).decode().rstrip("=")


def _place_of(cursor: str) -> tuple[Any, Any]:
    try:
        number, sort_key = base64.urlsafe_b64decode(f"{cursor}==").decode().split(" ", 1)
        if 0 <= int(number) <= LARGEST_ID and "\x00" not in sort_key:
            return literal(sort_key), literal(int(number))
    except ValueError:
        pass
    raise InvalidInputError("cursor", "must be the `next` of an earlier page")
