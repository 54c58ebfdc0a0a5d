"""Exchanges signals with the other app processes, through a table in Postgres.

`LISTEN` needs a session of its own, which a pooler does not give.
"""

from datetime import timedelta

from sqlalchemy import func
from sqlmodel import col, delete, select

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.database import Database, lock
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.tables import SignalRow

_INTERVAL_S = 0.1
_KEPT_FOR = timedelta(minutes=1)


def _relay(database: Database, _: Settings) -> Passes:
    if not database.is_postgres:
        return
    with database.reading() as session:
        last_id = session.exec(select(func.coalesce(func.max(SignalRow.id), 0))).one()
    while True:
        own_id = _publish(database)
        newer = select(SignalRow.id, SignalRow.topics).where(SignalRow.id > last_id)
        with database.reading() as session:
            rows = session.exec(newer).all()
        for topic in {topic for row_id, topics in rows if row_id != own_id for topic in topics}:
            database.signals.send(topic)
        last_id = max((row_id for row_id, _topics in rows), default=last_id)
        yield _INTERVAL_S


def _publish(database: Database) -> int | None:
    """The id of the row that holds this process's new signals, if it has any."""
    waiting = database.signals_to_relay
    if not waiting:
        return None
    row = SignalRow(topics=[waiting.pop() for _ in range(len(waiting))])
    with database.writing() as session:
        lock(session, "signals")  # So that ids commit in order, and a reader skips none.
        session.exec(delete(SignalRow).where(col(SignalRow.sent_at) < now() - _KEPT_FOR))
        session.add(row)
    return row.id


RELAY = Loop("relay", _relay)
