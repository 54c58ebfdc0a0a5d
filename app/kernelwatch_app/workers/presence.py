"""Whether a worker is still there, by the server's clock alone."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam
from sqlalchemy.orm import aliased, defer
from sqlmodel import Session, and_, col, delete, exists, or_, select

from kernelwatch_app.access import Caller
from kernelwatch_app.foundation.columns import now, table_of
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.errors import NotFoundError, ProblemError
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.workers.tables import WorkerRow

QUEUE_TOPIC = "queue"
"""Signalled when a worker may have a new task to claim."""

RENEWALS_PER_LEASE = 6
"""Presence is written at most this often, so that a large fleet does not cause many commits."""

_REMEMBERED = timedelta(days=7)
_SEEN = table_of(WorkerRow).update().filter_by(id=bindparam("worker_id"))


def online() -> ColumnElement[bool]:
    return and_(col(WorkerRow.left_at).is_(None), col(WorkerRow.online_until) > now())


def is_online(session: Session, testbed_id: int) -> bool:
    serving = select(WorkerRow.id).where(WorkerRow.testbed_id == testbed_id, online())
    return session.exec(serving).first() is not None


def known_workers(session: Session, *conditions: ColumnElement[bool]) -> Sequence[WorkerRow]:
    """For placing tasks: the one that was heard from last comes last."""
    bulky = defer(WorkerRow.environment), defer(WorkerRow.device)  # type: ignore[arg-type]
    found = select(WorkerRow).options(*bulky).where(*conditions)
    return session.exec(found.order_by(col(WorkerRow.last_seen_at))).all()


def require_own(caller: Caller, worker: WorkerRow) -> None:
    if worker.token_hash != caller.token_hash:
        raise ProblemError(403, f"worker {worker.id} joined with another token")


def own_worker(session: Session, caller: Caller, worker_id: str) -> WorkerRow:
    worker = session.get(WorkerRow, worker_id)
    if worker is None:
        raise NotFoundError("worker", f"{worker_id}; register it again")
    require_own(caller, worker)
    return worker


def keep_online(database: Database, worker: WorkerRow, lease_s: float, wait_s: float = 0) -> None:
    """The worker is here, and is held to be so for a lease after its poll has waited `wait_s`."""
    until = now() + timedelta(seconds=wait_s + lease_s)
    if until - worker.online_until < timedelta(seconds=lease_s / RENEWALS_PER_LEASE):
        return
    with database.writing() as session:
        mark_seen(session, worker.id, until)
    worker.online_until = until


def mark_seen(session: Session, worker_id: str | None, online_until: datetime) -> None:
    seen = {"worker_id": worker_id, "last_seen_at": now(), "online_until": online_until}
    session.connection().execute(_SEEN, seen)


def _forget_departed(database: Database, settings: Settings) -> Passes:
    later = aliased(WorkerRow)
    same_pool = and_(later.testbed_id == WorkerRow.testbed_id, col(WorkerRow.left_at).is_not(None))
    replaced = exists().where(
        col(later.last_seen_at) > WorkerRow.last_seen_at,
        or_(later.device_key == WorkerRow.device_key, same_pool),
    )
    while True:
        # First, because after a start or an outage every worker looks absent.
        yield settings.lease_seconds
        with database.writing() as session:
            long_gone = col(WorkerRow.last_seen_at) < now() - _REMEMBERED
            session.exec(delete(WorkerRow).where(~online(), or_(replaced, long_gone)))


WORKER_CLEANUP = Loop("departed-workers", _forget_departed)
