"""One server at a time detects. If it dies, another takes over when its turn runs out."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlmodel import Session, col, delete, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.regressions.tables import DetectorRow

_TURN = timedelta(seconds=10)


class NotOurTurnError(Exception):
    pass


def take_turn(db: Database) -> None:
    with db.writing() as session:
        lock(session, "detection")
        holder = session.exec(select(DetectorRow)).first()
        if holder is not None:
            if holder.process_name != db.process_name and holder.until > now():
                raise NotOurTurnError
            session.delete(holder)
            session.flush()
        session.add(DetectorRow(process_name=db.process_name, until=now() + _TURN))


@contextmanager
def writing_in_turn(db: Database) -> Iterator[Session]:
    """A transaction that is sure that no other server has detected since the turn was taken."""
    with db.writing() as session:
        lock(session, "detection")
        holder = session.get(DetectorRow, db.process_name)
        if holder is None:
            raise NotOurTurnError
        yield session
        holder.until = now() + _TURN


def end_turn(db: Database) -> None:
    with db.writing() as session:
        session.exec(delete(DetectorRow).where(col(DetectorRow.process_name) == db.process_name))
