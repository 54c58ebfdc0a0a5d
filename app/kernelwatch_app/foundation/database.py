"""Transactions, the locks inside them, and the signals that follow their commit."""

import hashlib
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import exc, func
from sqlmodel import Session, select

from kernelwatch_app.foundation.engines import WAIT_S, database_url, open_engine
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.foundation.signals import Signals

OUTAGES = (
    exc.OperationalError,
    exc.InterfaceError,
    exc.TimeoutError,
    psycopg.OperationalError,
    sqlite3.OperationalError,
)
"""The database is down, full or too busy. The same transaction may work later."""


class Database:
    def __init__(self, settings: Settings) -> None:
        self.engine = open_engine(database_url(settings))
        self.is_postgres = self.engine.dialect.name == "postgresql"
        self.signals = Signals()
        self.process_name = secrets.token_hex(8)
        self.signals_to_relay: set[str] = set()
        self._writer = self.engine.execution_options(writing=True)
        self._snapshot = self.engine.execution_options(snapshot=True)
        self._sqlite_lock = threading.Lock()

    @contextmanager
    def reading(self, *, snapshot: bool = False) -> Iterator[Session]:
        """Waits for no writer. A `snapshot` sees one moment throughout, and can stream rows."""
        with Session(self._snapshot if snapshot else self.engine) as session:
            yield session

    @contextmanager
    def writing(self, *, wait_s: float = WAIT_S) -> Iterator[Session]:
        """One transaction, committed as the block ends. On SQLite it is the only writer."""
        with self._write_lock(wait_s), Session(self._writer, expire_on_commit=False) as session:
            yield session
            session.commit()
        for topic, everywhere in session.info.get("topics", {}).items():
            self.signals.send(topic)
            if everywhere and self.is_postgres:
                self.signals_to_relay.add(topic)

    def ping(self) -> None:
        with self.reading() as session:
            session.exec(select(1))

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _write_lock(self, wait_s: float) -> Iterator[None]:
        """SQLite's own wait sleeps and retries, so a busy writer would starve the others."""
        if self.is_postgres:
            yield
            return
        if not self._sqlite_lock.acquire(timeout=wait_s):
            raise exc.TimeoutError("another write holds the database")
        try:
            yield
        finally:
            self._sqlite_lock.release()


def is_postgres(session: Session) -> bool:
    return session.get_bind().dialect.name == "postgresql"


def signal_after_commit(session: Session, topic: str, *, everywhere: bool = True) -> None:
    """Wake the loops and long polls that wait on `topic`, in every app process or in this one."""
    session.info.setdefault("topics", {})[topic] = everywhere


def lock(session: Session, name: str) -> None:
    """Wait until no other writing transaction holds `name`, and hold it to the end of this one."""
    if is_postgres(session):
        session.connection().exec_driver_sql(
            "SELECT pg_advisory_xact_lock(%s)", (_lock_number(name),)
        )


def try_lock(session: Session, name: str) -> bool:
    """As `lock`, but False at once when another transaction holds it."""
    if not is_postgres(session):
        return True
    return bool(session.exec(select(func.pg_try_advisory_xact_lock(_lock_number(name)))).one())


def describe_outage(error: BaseException) -> str:
    """The driver's own first line, without the statement."""
    return str(getattr(error, "orig", None) or error).strip().partition("\n")[0]


def _lock_number(name: str) -> int:
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
