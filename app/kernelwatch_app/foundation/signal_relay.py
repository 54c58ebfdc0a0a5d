"""Brings the signals of other app processes to this one, through Postgres."""

import psycopg

from kernelwatch_app.foundation.database import SIGNAL_CHANNEL, Database
from kernelwatch_app.foundation.loops import Loop, Passes
from kernelwatch_app.foundation.settings import Settings

_LISTEN_S = 0.25


def _relay(database: Database, _: Settings) -> Passes:
    if not database.is_postgres:
        return
    _arguments, options = database.engine.dialect.create_connect_args(database.engine.url)
    with psycopg.connect(**options, autocommit=True) as connection:
        connection.execute(f"LISTEN {SIGNAL_CHANNEL}")
        while True:
            for notice in connection.notifies(timeout=_LISTEN_S):
                sender, _space, topic = notice.payload.partition(" ")
                if sender != database.process_name:
                    database.signals.send(topic)
            yield 0


RELAY = Loop("relay", _relay)
