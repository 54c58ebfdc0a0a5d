"""Makes a large project's summary when its trends have changed, before anybody waits for it."""

import time

from sqlmodel import func, select

from kernelwatch_app.access import VISITOR
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import SeriesRow, trend_versions
from kernelwatch_app.summaries.summary import SummaryQuery, read_summary

# Fewer are read in about 50 ms, which is not worth the memory.
_MIN_SERIES = 2000
_IDLE_S = 2.0
_REST_PER_CPU_S = 5


def _passes(database: Database, _: Settings) -> Passes:
    seen: dict[int, int] = {}
    while True:
        started = time.thread_time()
        with database.reading(snapshot=True) as session:
            versions = trend_versions(session)
            for project_id, _version in versions.items() - seen.items():
                series = select(func.count()).where(SeriesRow.project_id == project_id)
                if session.exec(series).one() >= _MIN_SERIES:
                    project = session.get_one(ProjectRow, project_id)
                    read_summary(session, VISITOR, project, SummaryQuery())
            seen |= versions
        yield max(_REST_PER_CPU_S * (time.thread_time() - started), _IDLE_S)


WARMING = Loop("warming", _passes)
