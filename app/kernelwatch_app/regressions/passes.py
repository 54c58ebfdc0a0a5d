"""The loop that follows ingest: judge queued series, measure again, group, and alert."""

import logging
import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy import func, true
from sqlmodel import Session, col, delete, select
from sqlmodel.sql.expression import SelectOfScalar

from kernelwatch_app import detection
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import OUTAGES, Database
from kernelwatch_app.foundation.loops import Loop, Passes, until_a_lull
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.statements import among
from kernelwatch_app.jobs import FINISHED_TOPIC
from kernelwatch_app.regressions.announcing import refresh
from kernelwatch_app.regressions.cases import read_cases
from kernelwatch_app.regressions.cleanup import follow_merges, forget_deleted
from kernelwatch_app.regressions.detector_lease import (
    LeaseLostError,
    acquire_lease,
    release_lease,
    writing_with_lease,
)
from kernelwatch_app.regressions.grouping import group_changes
from kernelwatch_app.regressions.judging import judge
from kernelwatch_app.regressions.recording import record
from kernelwatch_app.regressions.silence import announce_silence, projects_gone_silent
from kernelwatch_app.regressions.tables import RegressionRow
from kernelwatch_app.results import (
    DETECTION_TOPIC,
    DetectionQueueRow,
    RunRow,
    SeriesRow,
    queue_for_detection,
)

_log = logging.getLogger(__name__)

_WINDOW = 150
# An edit or a backfill may land far back.
_DEEP_WINDOW = 2000
_POINTS_AT_ONCE = 30_000
_REGRESSIONS_AT_ONCE = 20
_SLEEP_S, _STANDBY_SLEEP_S = 2.0, 0.5
_SHORTEST_LULL_S, _LONGEST_LULL_S, _MAX_LULLS = 0.15, 0.75, 20
_RETRY_S = 30.0
_SWEEP_EVERY_S, _SWEPT_SERIES = 60.0, 200


class _Setbacks:
    """Work that raised an error. It stays in the backlog, and is tried again after a while."""

    def __init__(self) -> None:
        self._retry_at: dict[int, float] = {}

    def waiting(self) -> list[int]:
        self._retry_at = {key: at for key, at in self._retry_at.items() if at > time.monotonic()}
        return list(self._retry_at)

    def add(self, key: int) -> None:
        self._retry_at[key] = time.monotonic() + _RETRY_S


class _Detector:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._queued, self._stale = _Setbacks(), _Setbacks()
        self._swept_to, self._sweep_at = 0, time.monotonic() + _SWEEP_EVERY_S

    def passes(self) -> Passes:
        cost_s = 0.0
        while True:
            sweep = time.monotonic() >= self._sweep_at
            if self._newest_queued():
                # A burst of runs is judged once, and announced whole. A slow pass waits longer.
                lull_s = min(max(cost_s / 3, _SHORTEST_LULL_S), _LONGEST_LULL_S)
                yield from until_a_lull(self._newest_queued, lull_s, _MAX_LULLS)
            elif not (sweep or self._has_other_work()):
                yield _SLEEP_S
                continue
            started = time.monotonic()
            try:
                self._catch_up(sweep=sweep)
            except LeaseLostError:
                yield _STANDBY_SLEEP_S
                continue
            cost_s = time.monotonic() - started
            yield 0

    def _catch_up(self, *, sweep: bool) -> None:
        db = self._db
        acquire_lease(db)
        with writing_with_lease(db) as session:
            detection.settle_confirmations(session)
        self._judge_queued()
        if sweep:
            self._sweep()
        with writing_with_lease(db) as session:
            detection.request_confirmations(session)
            announce_silence(session)
        while self._refresh_some():
            pass
        release_lease(db)

    def _judge_queued(self) -> None:
        queued_ids, lengths = [], defaultdict[int, int](lambda: _WINDOW)
        with self._db.reading(snapshot=True) as session:
            queued = (
                select(DetectionQueueRow.id, DetectionQueueRow.series_ids, RunRow.backfill)
                .outerjoin(RunRow, col(RunRow.id) == DetectionQueueRow.run_id)
                .where(~among(session, DetectionQueueRow.id, self._queued.waiting()))
            )
            for queued_id, ids, backfill in session.exec(queued.execution_options(yield_per=50)):
                queued_ids.append(queued_id)
                is_deep = backfill is None or backfill
                lengths.update({each: _DEEP_WINDOW if is_deep else lengths[each] for each in ids})
        deep = [series_id for series_id, length in lengths.items() if length == _DEEP_WINDOW]
        if deep:
            with writing_with_lease(self._db) as session:
                follow_merges(session)
        failed = self._judge(deep, _DEEP_WINDOW) + self._judge(lengths.keys() - deep, _WINDOW)
        with writing_with_lease(self._db) as session:
            group_changes(session)
            if deep:
                forget_deleted(session)
            done = among(session, DetectionQueueRow.id, queued_ids)
            session.exec(delete(DetectionQueueRow).where(done))
            if failed:
                again = DetectionQueueRow(series_ids=failed)
                session.add(again)
                session.flush()
                self._queued.add(again.id)

    def _judge(self, series_ids: Collection[int], length: int) -> list[int]:
        """Returns those that could not be judged."""
        failed: list[int] = []
        ordered, size = sorted(series_ids), _POINTS_AT_ONCE // length
        for start in range(0, len(ordered), size):
            with self._db.reading() as session:
                cases = read_cases(
                    session, ordered[start : start + size], length, edited=length == _DEEP_WINDOW
                )
            judged = []
            for stored in cases:
                with _contained("series", stored.series.id, failed):
                    judged.append((stored, judge(stored.case)))
            with writing_with_lease(self._db) as session:
                record(session, judged)
        return failed

    def _sweep(self) -> None:
        """Go slowly round all series, to find what a pass missed or a rule has changed."""
        self._sweep_at = time.monotonic() + _SWEEP_EVERY_S
        with self._db.reading() as session:
            following = select(SeriesRow.id).where(SeriesRow.id > self._swept_to)
            ids = session.exec(following.order_by(col(SeriesRow.id)).limit(_SWEPT_SERIES)).all()
        self._swept_to = ids[-1] if len(ids) == _SWEPT_SERIES else 0
        failed = self._judge(ids, _WINDOW)
        with writing_with_lease(self._db) as session:
            queue_for_detection(session, failed)
            group_changes(session)

    def _refresh_some(self) -> bool:
        failed: list[int] = []
        with writing_with_lease(self._db) as session:
            stale = self._stale_regressions(session).limit(_REGRESSIONS_AT_ONCE)
            regressions = session.exec(stale.with_for_update()).all()
            for regression in regressions:
                with _contained("regression", regression.id, failed), session.begin_nested():
                    refresh(session, regression)
        for regression_id in failed:
            self._stale.add(regression_id)
        return len(regressions) == _REGRESSIONS_AT_ONCE

    def _has_other_work(self) -> bool:
        with self._db.reading() as session:
            return bool(
                session.exec(self._stale_regressions(session).limit(1)).first()
                or detection.confirmations_need_attention(session)
                or projects_gone_silent(session)
            )

    def _newest_queued(self) -> int | None:
        with self._db.reading() as session:
            ready = ~among(session, DetectionQueueRow.id, self._queued.waiting())
            return session.exec(select(func.max(DetectionQueueRow.id)).where(ready)).one()

    def _stale_regressions(self, session: Session) -> SelectOfScalar[RegressionRow]:
        ready = ~among(session, RegressionRow.id, self._stale.waiting())
        is_free = func.coalesce(col(RegressionRow.held_until) <= now(), true())
        stale = select(RegressionRow).where(RegressionRow.stale, ready, is_free)
        return stale.order_by(col(RegressionRow.id))


@contextmanager
def _contained(noun: str, key: int, failed: list[int]) -> Iterator[None]:
    """One series or regression that raises an error must not hold up every other alert."""
    try:
        yield
    except OUTAGES:
        raise
    except Exception:
        _log.exception("%s %d could not be judged, and will be tried again", noun, key)
        failed.append(key)


def _passes(db: Database, _: Settings) -> Passes:
    return _Detector(db).passes()


DETECTION = Loop("detection", _passes, wake_on=(DETECTION_TOPIC, FINISHED_TOPIC))
