"""Connections to SQLite and Postgres, set up to behave alike.

A pooler may give each transaction another Postgres session, so nothing here outlives a transaction:
no prepared statement, `SET`, `LISTEN` or session lock.
"""

import logging
import sqlite3
import time
from pathlib import Path
from typing import Any

from pydantic_core import from_json
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from kernelwatch.errors import InvalidInputError
from kernelwatch_app.foundation.settings import Settings

WAIT_S = 30
"""How long a request waits for a connection or for SQLite's write lock, before its 503."""

# A server that has vanished or frozen must become an error, not a thread that waits for ever.
_POSTGRES_OPTIONS = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
    "application_name": "kernelwatch",
}


def database_url(settings: Settings) -> URL:
    if settings.database_url is None:
        return URL.create("sqlite", database=str(settings.data / "kernelwatch.db"))
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_OPTIONS, **url.query})
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite")
    raise InvalidInputError(
        "KERNELWATCH_DATABASE_URL",
        "must be like postgresql://user:password@host/name or sqlite:////path/to/file.db",
    )


def open_engine(url: URL) -> Engine:
    # Parameters are hidden because errors reach the log, and a channel's URL is a secret.
    options: dict[str, Any] = {
        "pool_size": 10,
        "max_overflow": 15,
        "pool_timeout": WAIT_S,
        "hide_parameters": True,
    }
    options["json_deserializer"] = from_json  # Several times as quick as the standard library's.
    if url.get_backend_name() == "postgresql":
        # With autocommit, transactions start in `_begin_postgres` alone.
        driver_options = {"autocommit": True, "prepare_threshold": None}
        engine = create_engine(url, pool_pre_ping=True, connect_args=driver_options, **options)
        event.listen(engine, "begin", _begin_postgres)
        # It logs a traceback when it cannot tidy up after an outage, which callers report anyway.
        logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
        return engine
    file = Path(str(url.database))
    if not file.exists():  # It will hold channels' secrets.
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    engine = create_engine(url, connect_args={"timeout": WAIT_S}, **options)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _begin_postgres(connection: Connection) -> None:
    snapshot = connection.get_execution_options().get("snapshot")
    connection.exec_driver_sql(
        f"BEGIN ISOLATION LEVEL {'REPEATABLE READ' if snapshot else 'READ COMMITTED'};"
        # Compiling a plan takes longer than any query here does.
        "SET LOCAL jit = off;"
        # A frozen app process must not keep its locks from the others for good.
        "SET LOCAL idle_in_transaction_session_timeout = '120s'"
    )


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Transactions start in `_begin_sqlite` alone.
    _use_write_ahead_log(connection)
    # FULL, because a write that was acknowledged must survive a power cut.
    for pragma in ("synchronous = FULL", "foreign_keys = ON", f"journal_size_limit = {2**26}"):
        connection.execute(f"PRAGMA {pragma}")


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Of two processes that switch a new file at once, one is refused without the usual wait."""
    give_up_at = time.monotonic() + WAIT_S
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > give_up_at:
                raise
            time.sleep(0.05)


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock first: one that upgrades from reading fails instead of waiting.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
