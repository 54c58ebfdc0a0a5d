"""Look up regressions, and the changes of one series."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from fastapi import Query
from sqlmodel import Session, col, select

from kernelwatch_app.access import Caller
from kernelwatch_app.detection import Cause, ConfirmationRow
from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.foundation.ids import QueryId
from kernelwatch_app.foundation.pages import Page, PageRequest, page_of
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.regressions.describing import (
    MAX_LISTED_CHANGES,
    describe_changes,
    describe_regressions,
)
from kernelwatch_app.regressions.explanation import explain, source_diffs
from kernelwatch_app.regressions.replies import (
    Confirmation,
    Regression,
    RegressionDetail,
    SeriesChanges,
    State,
)
from kernelwatch_app.regressions.tables import ChangeRow, RegressionRow
from kernelwatch_app.regressions.triage import triage_of
from kernelwatch_app.results import SeriesRow, get_series
from kernelwatch_app.testbeds import TestbedRow

_MAX_CHANGES = 2000


@dataclass
class RegressionFilter:
    state: Annotated[list[State] | None, Query(description="Repeat it for several.")] = None
    cause: Cause | None = None
    project: str | None = None
    testbed: str | None = None
    kernel: str | None = None
    series_id: QueryId = None
    max_changes: Annotated[
        int, Query(ge=1, le=MAX_LISTED_CHANGES, description="Of each, the gravest first.")
    ] = MAX_LISTED_CHANGES


def list_regressions(
    session: Session, caller: Caller, wanted: RegressionFilter, paging: PageRequest
) -> Page[Regression]:
    found = select(RegressionRow).where(col(RegressionRow.cause).is_not(None))
    if wanted.state:
        found = found.where(col(RegressionRow.state).in_(wanted.state))
    if wanted.cause:
        found = found.where(RegressionRow.cause == wanted.cause)
    if project := caller.project_filter(wanted.project):
        found = found.where(ProjectRow.id == RegressionRow.project_id, ProjectRow.name == project)
    equal = (
        (TestbedRow.name, wanted.testbed),
        (SeriesRow.kernel, wanted.kernel),
        (ChangeRow.series_id, wanted.series_id),
    )
    if conditions := [column == value for column, value in equal if value is not None]:
        touching = select(ChangeRow.regression_id).where(
            SeriesRow.id == ChangeRow.series_id, TestbedRow.id == SeriesRow.testbed_id, *conditions
        )
        found = found.where(col(RegressionRow.id).in_(touching))
    describe = partial(describe_regressions, max_changes=wanted.max_changes)
    return page_of(session, found, paging, describe)


def find_regression(
    session: Session, caller: Caller, regression_id: int, *, for_update: bool = False
) -> RegressionRow:
    row = session.get(RegressionRow, regression_id, with_for_update=for_update or None)
    if row is not None and row.merged_into is not None:
        row = session.get(RegressionRow, row.merged_into, with_for_update=for_update or None)
    if row is None or caller.project not in (
        None,
        session.get_one(ProjectRow, row.project_id).name,
    ):
        raise NotFoundError("regression", regression_id)
    return row


def regression_detail(session: Session, caller: Caller, regression_id: int) -> RegressionDetail:
    row = find_regression(session, caller, regression_id)
    for regression in describe_regressions(session, [row], max_changes=_MAX_CHANGES):
        return RegressionDetail(
            **vars(regression),
            explanation=explain(session, regression),
            sources=source_diffs(session, regression),
            triage=triage_of(session, row),
        )
    raise NotFoundError("regression", regression_id)


def series_changes(session: Session, caller: Caller, series_id: int) -> SeriesChanges:
    get_series(session, caller, series_id)
    changes = session.connection().execute(
        table_of(ChangeRow)
        .select()
        .where(col(ChangeRow.series_id) == series_id, col(ChangeRow.state) != "withdrawn")
        .order_by(col(ChangeRow.end_position), col(ChangeRow.after_result_id))
    )
    confirmations = session.exec(
        select(ConfirmationRow)
        .where(ConfirmationRow.series_id == series_id)
        .order_by(col(ConfirmationRow.result_id))
    )
    return SeriesChanges(
        changes=describe_changes(session, changes.all()),
        confirmations=[Confirmation(**vars(each)) for each in confirmations],
    )
