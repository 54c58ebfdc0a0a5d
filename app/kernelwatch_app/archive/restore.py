"""Loads an export, in one transaction: a file that fails leaves the database as it was."""

import gzip
import json
import zlib
from collections.abc import Callable, Iterator
from typing import IO, Any

import psycopg
from pydantic import ValidationError
from sqlalchemy import JSON, MetaData, Table, inspect, select, text
from sqlalchemy.exc import SQLAlchemyError
from sqlmodel import Session

from kernelwatch.errors import KernelwatchError
from kernelwatch_app.archive.file_format import (
    LAYOUT_VERSION,
    Footer,
    Header,
    Heading,
    converted,
    decoder,
)
from kernelwatch_app.archive.id_counters import write_last_id
from kernelwatch_app.foundation.database import OUTAGES, Database, describe_outage
from kernelwatch_app.foundation.schema import upgrade
from kernelwatch_app.foundation.statements import insert_rows

_BATCH_BYTES = 2**20
_LONGEST_LINE = 2**28
# A server that was only started has rows in these, and nothing that anyone would miss.
_FILLED_AT_START = ("browser_sessions", "detector", "mode_changes", "testbeds", "workers")
_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    ValueError,
    KeyError,
    TypeError,
    SQLAlchemyError,
    psycopg.Error,
)


class _Lines:
    """One line ahead of its reader."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = gzip.GzipFile(fileobj=file, mode="rb")
        self.number, self.current = 0, b""

    def advance(self) -> bytes:
        self.number += 1
        self.current = self._file.readline(_LONGEST_LINE)
        return self.current

    def row_batches(self) -> Iterator[list[list[Any]]]:
        batch, size = [], 0
        while self.advance().startswith(b"["):
            batch.append(json.loads(self.current))
            size += len(self.current)
            if size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        yield batch


def load_export(
    database: Database,
    schema: MetaData,
    file: IO[bytes],
    on_rows: Callable[[str, int], None],
    *,
    replace: bool,
) -> int:
    """The number of rows. Without `replace`, a database that is in use is refused."""
    lines = _Lines(file)
    try:
        header = Header.model_validate_json(lines.advance())
    except (OSError, EOFError, zlib.error, ValidationError):
        raise KernelwatchError("this is not a file that `kernelwatch export` wrote") from None
    if header.kernelwatch_export > LAYOUT_VERSION:
        raise KernelwatchError("this export was written by a newer Kernelwatch; upgrade this one")
    with database.writing() as session:
        if database.is_postgres:
            session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        _clear(session, schema, replace)
        upgrade(session, header.revision)
        try:
            total = _load(session, lines, on_rows)
        except OUTAGES:
            raise
        except _DAMAGE as error:
            raise KernelwatchError(
                f"the export is damaged or cut short by line {lines.number}, and nothing was"
                f" changed: {describe_outage(error)}"
            ) from None
        upgrade(session)
        if database.is_postgres:
            session.execute(text("ANALYZE"))
    return total


def _clear(session: Session, schema: MetaData, replace: bool) -> None:
    connection = session.connection()
    if inspect(connection).has_table("alembic_version"):
        upgrade(session)  # An earlier revision has tables that today's models do not name.
    present = set(inspect(connection).get_table_names())
    tables = [table for table in schema.sorted_tables if table.name in present]
    used = [
        table.name
        for table in tables
        if table.name not in _FILLED_AT_START
        and connection.scalar(select(text("1")).select_from(table).limit(1))
    ]
    if used and not replace:
        raise KernelwatchError(
            f"this database already has {', '.join(used[:3])}; restore into an empty one,"
            " or give --replace to delete all that it holds"
        )
    for table in reversed(tables):
        table.drop(connection)
    connection.execute(text("DROP TABLE IF EXISTS alembic_version"))


def _load(session: Session, lines: _Lines, on_rows: Callable[[str, int], None]) -> int:
    # The tables as they were at the export's revision, which the models may have left behind.
    schema, total = MetaData(), 0
    lines.advance()
    while lines.current.startswith(b'{"table"'):
        heading = Heading.model_validate_json(lines.current)
        table = Table(heading.table, schema, autoload_with=session.connection())
        for column in table.c:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
        decoders = [decoder(table.c[name]) for name in heading.columns]
        for batch in lines.row_batches():
            rows = [
                dict(zip(heading.columns, converted(row, decoders), strict=True)) for row in batch
            ]
            insert_rows(session, table, rows)
            total += len(rows)
            on_rows(table.name, len(rows))
        write_last_id(session, table, heading.last_id)
    if not lines.current or Footer.model_validate_json(lines.current).rows != total:
        raise ValueError("rows are missing")
    if lines.advance():  # Reading to the end also makes gzip check its checksum.
        raise ValueError("there is more after the last line")
    return total
