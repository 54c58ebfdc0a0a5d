"""Brings a database to this version's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session

from kernelwatch.errors import KernelwatchError
from kernelwatch_app.foundation.database import OUTAGES, Database, describe_outage, lock


def alembic_config(connection: Connection) -> Config:
    package = Path(__file__).resolve().parents[1]
    in_wheel = package / "migrations"
    folder = in_wheel if in_wheel.is_dir() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    """All or nothing, and one process at a time."""
    with explained_failures(database), database.writing() as session:
        upgrade(session)


def upgrade(session: Session, revision: str = "head") -> None:
    lock(session, "migrations")
    try:
        command.upgrade(alembic_config(session.connection()), revision)
    except CommandError as error:
        raise KernelwatchError(
            f"this data was written by a newer Kernelwatch; upgrade this one ({error})"
        ) from None


def require_current_schema(connection: Connection) -> str:
    """Its revision. For commands that work beside a server, whose schema they must not change."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found is None:
        raise KernelwatchError(
            "no server has used this database; give --data, or set KERNELWATCH_DATABASE_URL"
        )
    if found != ScriptDirectory.from_config(alembic_config(connection)).get_current_head():
        raise KernelwatchError("another version of Kernelwatch keeps this database; use that one")
    return found


@contextmanager
def explained_failures(database: Database) -> Iterator[None]:
    """Outside a request: a database that cannot be used becomes an error that names it."""
    try:
        yield
    except (*OUTAGES, DatabaseError) as error:
        where = database.engine.url.set(query={}).render_as_string(hide_password=True)
        raise KernelwatchError(f"cannot use {where}: {describe_outage(error)}") from None
