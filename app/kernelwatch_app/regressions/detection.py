"""The loop that follows ingest: judge marked series, measure again, group, and alert."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import exists, func
from sqlmodel import col, delete, select

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.jobs import FINISHED_TOPIC
from kernelwatch_app.regressions import confirmation
from kernelwatch_app.regressions.cleanup import follow_merges, forget_deleted
from kernelwatch_app.regressions.detector_lease import (
    LeaseLostError,
    acquire_lease,
    release_lease,
    writing_with_lease,
)
from kernelwatch_app.regressions.grouping import group_changes
from kernelwatch_app.regressions.judging.judgement import CONTEXT_POINTS, judge
from kernelwatch_app.regressions.judging.windows import read_windows
from kernelwatch_app.regressions.lifecycle import refresh
from kernelwatch_app.regressions.noise import margins_in, store_margins
from kernelwatch_app.regressions.recording import record
from kernelwatch_app.regressions.tables import RegressionRow
from kernelwatch_app.results import DETECTION_TOPIC, DetectionQueueRow, RunRow

_log = logging.getLogger(__name__)

_WINDOW = 100 + CONTEXT_POINTS
# An edit or a backfill may land far back.
_DEEP_WINDOW = 2000
_LONGEST_WINDOW = 20_000
_POINTS_AT_ONCE = 30_000
_REGRESSIONS_AT_ONCE = 20
_SLEEP_S, _STANDBY_SLEEP_S = 2.0, 0.5
_SHORTEST_LULL_S, _LONGEST_LULL_S, _MAX_LULLS = 0.15, 0.75, 20
_NEWEST_QUEUED = select(func.max(DetectionQueueRow.id))


def _passes(db: Database, _: Settings) -> Passes:
    cost_s = 0.0
    while True:
        with db.reading() as session:
            marked = session.exec(_NEWEST_QUEUED).one()
            stale = session.exec(select(exists().where(col(RegressionRow.stale)))).one()
            due = marked or stale or confirmation.needs_attention(session)
        if not due:
            yield _SLEEP_S
            continue
        if marked:
            yield from _until_a_lull(db, marked, cost_s)
        started = time.monotonic()
        try:
            _catch_up(db)
        except LeaseLostError:
            yield _STANDBY_SLEEP_S
            continue
        cost_s = time.monotonic() - started
        yield 0


def _until_a_lull(db: Database, newest: int | None, cost_s: float) -> Passes:
    """A burst of runs is judged once and announced whole. The dearer a round, the rarer."""
    for _ in range(_MAX_LULLS):
        until = time.monotonic() + min(max(cost_s / 3, _SHORTEST_LULL_S), _LONGEST_LULL_S)
        while (left_s := until - time.monotonic()) > 0:
            yield left_s
        with db.reading() as session:
            seen, newest = newest, session.exec(_NEWEST_QUEUED).one()
        if seen == newest:
            return


def _catch_up(db: Database) -> None:
    acquire_lease(db)
    with writing_with_lease(db) as session:
        confirmation.settle(session)
    _judge_queued(db)
    with writing_with_lease(db) as session:
        confirmation.request(session)
    while _refresh_some(db):
        pass
    release_lease(db)


def _judge_queued(db: Database) -> None:
    queued_ids, deep = [], set[int]()
    arrivals: Counter[int] = Counter()
    with db.reading(snapshot=True) as session:
        marks = select(
            DetectionQueueRow.id, DetectionQueueRow.series_ids, RunRow.backfill
        ).outerjoin(RunRow, col(RunRow.id) == DetectionQueueRow.run_id)
        for queued_id, series_ids, backfill in session.exec(marks.execution_options(yield_per=50)):
            queued_ids.append(queued_id)
            arrivals.update(series_ids)
            is_edit = backfill is None
            deep.update(series_ids if is_edit or backfill else ())
    if deep:
        with writing_with_lease(db) as session:
            follow_merges(session)
    for batch, length in _batches(arrivals, deep):
        with db.reading() as session:
            windows = read_windows(session, batch, length)
        judgements = []
        for window in windows:
            with _contained(f"series {window.series.id}"):
                judgements.append(judge(window))
        margins = margins_in(windows)
        with writing_with_lease(db) as session:
            record(session, judgements)
            store_margins(session, margins)
    with writing_with_lease(db) as session:
        group_changes(session)
        if deep:
            forget_deleted(session)
        session.exec(
            delete(DetectionQueueRow).where(among(session, DetectionQueueRow.id, queued_ids))
        )


def _batches(arrivals: Counter[int], deep: set[int]) -> Iterator[tuple[list[int], int]]:
    """Series, and the length of their windows, which grows to take in a burst."""
    by_length: dict[int, list[int]] = defaultdict(list)
    for series_id, count in arrivals.items():
        length = (_DEEP_WINDOW if series_id in deep else _WINDOW) + count // 20 * 20
        by_length[min(length, _LONGEST_WINDOW)].append(series_id)
    for length, series_ids in by_length.items():
        size = _POINTS_AT_ONCE // length
        for start in range(0, len(series_ids), size):
            yield series_ids[start : start + size], length


@contextmanager
def _contained(subject: str) -> Iterator[None]:
    """Data that breaks the arithmetic would come round for ever, and hold up every other alert."""
    try:
        yield
    except (ArithmeticError, ValueError, LookupError):
        _log.exception("%s could not be judged", subject)


def _refresh_some(db: Database) -> bool:
    with writing_with_lease(db) as session:
        stale = select(RegressionRow).where(RegressionRow.stale).order_by(col(RegressionRow.id))
        regressions = session.exec(stale.limit(_REGRESSIONS_AT_ONCE).with_for_update()).all()
        for regression in regressions:
            regression.stale = False
            with _contained(f"regression {regression.id}"), session.begin_nested():
                refresh(session, regression)
    return len(regressions) == _REGRESSIONS_AT_ONCE


DETECTION = Loop("detection", _passes, wake_on=(DETECTION_TOPIC, FINISHED_TOPIC))
