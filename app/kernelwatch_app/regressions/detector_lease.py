"""One server at a time detects. If it dies, another takes over when its lease runs out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlmodel import Session, col, delete, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.regressions.tables import DetectorRow

_LEASE = timedelta(seconds=10)


class LeaseLostError(Exception):
    pass


def acquire_lease(db: Database) -> None:
    with db.writing() as session:
        lock(session, "detection")
        holder = session.exec(select(DetectorRow)).first()
        if holder is not None:
            if holder.process_name != db.process_name and holder.until > now():
                raise LeaseLostError
            session.delete(holder)
            session.flush()
        session.add(DetectorRow(process_name=db.process_name, until=now() + _LEASE))


@contextmanager
def writing_with_lease(db: Database) -> Iterator[Session]:
    """A transaction that is sure that no other server has detected since the lease was taken."""
    with db.writing() as session:
        lock(session, "detection")
        holder = session.get(DetectorRow, db.process_name)
        if holder is None:
            raise LeaseLostError
        yield session
        holder.until = now() + _LEASE


def release_lease(db: Database) -> None:
    with db.writing() as session:
        session.exec(delete(DetectorRow).where(col(DetectorRow.process_name) == db.process_name))
