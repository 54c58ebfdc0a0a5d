"""Works through the queue of trends, behind ingest."""

import time
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from sqlalchemy import func
from sqlmodel import Session, col, delete, select

from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.loops import Loop, Passes, until_a_lull
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results.tables import SeriesRow
from kernelwatch_app.results.trends.folding import Folding
from kernelwatch_app.results.trends.tables import IS_VERSION, TrendQueueRow, TrendRow

REBUILT_AT_ONCE = 50

_IDLE_S = 1.0
_LULL_S, _MAX_LULLS = 0.5, 10
_PASS_CPU_S = 2.0
_MAX_QUEUED_ROWS = 5000


def _passes(database: Database, _: Settings) -> Passes:
    def newest_queued() -> int | None:
        with database.reading() as session:
            return session.exec(select(func.max(TrendQueueRow.id)).where(~IS_VERSION)).one()

    cost_s = 0.0
    while True:
        # Loading and storing the trends costs as much as taking in three runs.
        if cost_s < _PASS_CPU_S and newest_queued():
            yield from until_a_lull(newest_queued, _LULL_S, _MAX_LULLS)
        started = time.thread_time()
        _advance(database)
        cost_s = time.thread_time() - started
        # Rest longer after a slow pass, so that trends cannot starve ingest.
        yield max(cost_s, _IDLE_S)


def _advance(database: Database) -> None:
    """The arithmetic holds no write lock. Of two servers that did the same work, one stores it."""
    oldest = select(TrendQueueRow.id, TrendQueueRow.run_id, TrendQueueRow.series_id)
    oldest = oldest.where(~IS_VERSION).order_by(col(TrendQueueRow.id))
    with database.reading(snapshot=True) as session:
        queued = session.exec(oldest.limit(_MAX_QUEUED_ROWS)).all()
        if not queued:
            return
        folding, deadline = Folding(session), time.thread_time() + _PASS_CPU_S
        done: list[int] = []
        while len(done) < len(queued) and (not done or time.thread_time() < deadline):
            done += _fold(folding, queued[len(done) :])
    with database.writing() as session:
        lock(session, "trends")
        taken = delete(TrendQueueRow).where(among(session, TrendQueueRow.id, done))
        if session.exec(taken).rowcount == len(done):
            _store(session, folding)
        else:
            session.rollback()


def _fold(folding: Folding, queued: Sequence[Any]) -> list[int]:
    """Takes one run, or a batch of edited series, from the head of the queue."""
    if (run_id := queued[0].run_id) is not None:
        folding.take_in(run_id)
        return [queued[0].id]
    edited = list(takewhile(lambda row: row.run_id is None, queued[:REBUILT_AT_ONCE]))
    folding.rebuild({row.series_id for row in edited})
    return [row.id for row in edited]


def _store(session: Session, folding: Folding) -> None:
    touched = folding.touched()
    owners = select(SeriesRow.id, SeriesRow.project_id).where(among(session, SeriesRow.id, touched))
    living = dict(session.exec(owners).all())
    session.exec(delete(TrendRow).where(among(session, TrendRow.series_id, touched)))
    insert_rows(session, TrendRow, [row for row in folding.rows() if row["series_id"] in living])
    # A series that is gone may have been any project's.
    projects = set(
        living.values() if len(living) == len(touched) else session.exec(select(ProjectRow.id))
    )
    session.exec(delete(TrendQueueRow).where(among(session, TrendQueueRow.project_id, projects)))
    insert_rows(session, TrendQueueRow, [{"project_id": each} for each in projects])
    late = folding.out_of_order
    waiting = select(TrendQueueRow.series_id).where(among(session, TrendQueueRow.series_id, late))
    late = late.difference(session.exec(waiting))
    insert_rows(session, TrendQueueRow, [{"series_id": each} for each in sorted(late)])


TRENDS = Loop("trends", _passes)
