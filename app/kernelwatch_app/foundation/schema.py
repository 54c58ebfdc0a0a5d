"""Brings a database to this version's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection
from sqlalchemy.exc import DatabaseError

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
    where = database.engine.url.set(query={}).render_as_string(hide_password=True)
    try:
        with database.writing() as session:
            lock(session, "migrations")
            command.upgrade(alembic_config(session.connection()), "head")
    except (*OUTAGES, DatabaseError) as error:
        raise KernelwatchError(f"cannot open {where}: {describe_outage(error)}") from None
    except CommandError as error:
        raise KernelwatchError(
            f"{where} was written by a newer Kernelwatch; upgrade this one ({error})"
        ) from None
