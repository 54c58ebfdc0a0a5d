"""What a summary and a matrix both start from: a project's series, over a period."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Query
from sqlmodel import Session, col, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import SeriesRow
from kernelwatch_app.summaries.kept import columns_of
from kernelwatch_app.summaries.movement import moment, movement_over
from kernelwatch_app.summaries.quiet import Silence
from kernelwatch_app.summaries.wording import period_words
from kernelwatch_app.testbeds import TestbedRow

MAX_DAYS = 36_500


@dataclass
class ScopeQuery:
    days: Annotated[float, Query(gt=0, le=MAX_DAYS, description="How far back `then` is.")] = 7
    fit: Annotated[
        bool,
        Query(description="If the period has nothing to compare, take the nearest one that has."),
    ] = False
    testbed: str | None = None


class Scope:
    def __init__(
        self, session: Session, project: ProjectRow, asked: ScopeQuery, *conditions: Any
    ) -> None:
        self.testbeds = dict(session.exec(select(TestbedRow.id, TestbedRow.name)).all())
        if asked.testbed:
            ids = [each for each, name in self.testbeds.items() if name == asked.testbed]
            conditions = (*conditions, col(SeriesRow.testbed_id).in_(ids))
        self.columns, now_s = columns_of(session, project.id), now().timestamp()
        if conditions:
            chosen = select(SeriesRow.id).where(SeriesRow.project_id == project.id, *conditions)
            self.columns = self.columns.only(session.exec(chosen).all())
        self.movement = movement_over(self.columns, now_s, asked.days, fit=asked.fit)
        period = self.movement.period
        self.now_s = now_s
        self.silence = Silence(session, project.id, self.columns, period, now_s)
        self.current = self.columns["time_s"] > period.since_s
        self.failing = ~self.columns.works & self.current
        self.fitted = period.until_s != now_s or period.from_first
        self.since, self.until = moment(period.since_s), moment(period.until_s)
        self.period_words = period_words(asked.days, self.since, self.until, fitted=self.fitted)
