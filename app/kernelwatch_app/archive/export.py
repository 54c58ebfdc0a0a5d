"""Writes every table, from one moment, while the server goes on working."""

import gzip
import json
from collections.abc import Callable, Iterator
from typing import IO

from sqlalchemy import MetaData, Table, select, text
from sqlmodel import Session

from kernelwatch_app.archive.file_format import (
    LAYOUT_VERSION,
    Footer,
    Header,
    Heading,
    converted,
    encoder,
)
from kernelwatch_app.archive.id_counters import read_last_id
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.schema import require_current_schema

_ROWS_AT_A_TIME = 200
_COMPACT = json.JSONEncoder(separators=(",", ":"))


def write_export(
    database: Database, schema: MetaData, file: IO[bytes], on_rows: Callable[[str, int], None]
) -> int:
    """The number of rows. `on_rows` hears of each batch, with its table."""
    total = 0
    with database.reading(snapshot=True) as session, gzip.open(file, "wt", compresslevel=4) as out:
        if database.is_postgres:
            # The far end of a pipe may be slow.
            session.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        revision = require_current_schema(session.connection())
        header = Header(kernelwatch_export=LAYOUT_VERSION, revision=revision)
        print(header.model_dump_json(), file=out)
        for table in schema.sorted_tables:
            last_id = read_last_id(session, table)
            heading = Heading(table=table.name, columns=table.c.keys(), last_id=last_id)
            print(heading.model_dump_json(), file=out)
            for lines in _batches(session, table):
                out.write("".join(lines))
                total += len(lines)
                on_rows(table.name, len(lines))
        print(Footer(rows=total).model_dump_json(), file=out)
    return total


def _batches(session: Session, table: Table) -> Iterator[list[str]]:
    encoders = [encoder(column) for column in table.c]
    in_order = select(table).order_by(*table.primary_key)
    streamed = in_order.execution_options(yield_per=_ROWS_AT_A_TIME)
    for rows in session.connection().execute(streamed).partitions():
        yield [f"{_COMPACT.encode(converted(row, encoders))}\n" for row in rows]
