"""Statements over many rows, each in the form that is quick on the database at hand."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from psycopg import sql
from sqlalchemy import (
    ARRAY,
    JSON,
    BigInteger,
    ColumnElement,
    Insert,
    String,
    Table,
    cast,
    false,
    func,
    insert,
    literal,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.types import NullType
from sqlmodel import Session, SQLModel

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.database import is_postgres

Rows = Sequence[Mapping[str, Any]]


def among(
    session: Session, column: Any, values: Collection[int] | Collection[str]
) -> ColumnElement[bool]:
    """`column IN values` with one parameter, so that no length of list is too long."""
    listed = list(values)
    target: ColumnElement[Any] = column
    if not listed:
        return false()
    if is_postgres(session):
        kind: Any = BigInteger if isinstance(listed[0], int) else String
        # Not `= ANY`, whose plan may walk the whole list for each row.
        array = cast(literal(_array_text(listed), NullType()), ARRAY(kind))
        return target.in_(select(func.unnest(array)))
    each = func.json_each(json.dumps(listed)).table_valued("value")
    return target.in_(select(each.c.value))


def insert_rows(session: Session, into: type[SQLModel] | Table, rows: Rows) -> None:
    """Every row has the same keys. Ids rise in the order of `rows`."""
    if not rows:
        return
    table = into if isinstance(into, Table) else table_of(into)
    needs_defaults = any(column.default and column.name not in rows[0] for column in table.c)
    if needs_defaults or len(rows) == 1:
        session.connection().execute(_insertion(table), rows)
    elif is_postgres(session):
        _copy(session, table, rows)
    else:
        _insert_positionally(session, table, rows)


def insert_missing(session: Session, model: type[SQLModel], rows: Rows) -> None:
    """As `insert_rows`, skipping each row whose unique key is taken."""
    if rows:
        dialect = postgresql if is_postgres(session) else sqlite
        session.connection().execute(dialect.insert(table_of(model)).on_conflict_do_nothing(), rows)


@lru_cache(maxsize=64)
def _insertion(table: Table) -> Insert:
    return insert(table).inline()  # Without RETURNING.


def _array_text(values: list[Any]) -> str:
    """A Postgres array literal. The driver would take ten times as long to adapt each value."""
    if isinstance(values[0], int):
        return f"{{{','.join(map(str, values))}}}"
    quoted = '","'.join(text.replace("\\", "\\\\").replace('"', '\\"') for text in values)
    return f'{{"{quoted}"}}'


def _insert_positionally(session: Session, table: Table, rows: Rows) -> None:
    """SQLAlchemy takes as long to bind a row's values by name as SQLite takes to store them."""
    dialect = session.get_bind().dialect
    statement = _insertion(table).compile(dialect=dialect, column_keys=list(rows[0]))
    columns = []
    for name in statement.positiontup or ():
        values = map(itemgetter(name), rows)
        convert = table.c[name].type.dialect_impl(dialect).bind_processor(dialect)
        columns.append(map(convert, values) if convert else values)
    session.connection().exec_driver_sql(str(statement), list(zip(*columns, strict=True)))


def _copy(session: Session, table: Table, rows: Rows) -> None:
    names = list(rows[0])
    documents = [index for index, name in enumerate(names) if isinstance(table.c[name].type, JSON)]
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(
        sql.Identifier(table.name), sql.SQL(", ").join(map(sql.Identifier, names))
    )
    driver: Any = session.connection().connection.driver_connection
    with driver.cursor() as cursor, cursor.copy(statement) as copy:
        for row in rows:
            values = [*map(row.__getitem__, names)]
            for index in documents:
                values[index] = None if values[index] is None else json.dumps(values[index])
            copy.write_row(values)
