"""Databases that are migrated once and then copied, which is a third of a server's start."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.schema import migrate
from kernelwatch_app.foundation.settings import Settings

_TEMPLATE = "migrated"


def place_sqlite(data):
    """Gives a data folder its database, unless it has one."""
    if not (path := data / "kernelwatch.db").exists():
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_bytes(_sqlite_bytes())


def new_postgres_database(postgres):
    _make_template(postgres)
    return postgres.new_database(template=_TEMPLATE)


@cache
def _sqlite_bytes():
    with tempfile.TemporaryDirectory() as folder:
        _migrate(data=folder)
        return Path(folder, "kernelwatch.db").read_bytes()


@cache
def _make_template(postgres):
    _migrate(database_url=postgres.new_database(_TEMPLATE))


def _migrate(**settings):
    with closing(Database(Settings(**settings))) as database:
        migrate(database)
