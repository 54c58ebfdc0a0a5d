"""Statements over many rows, each in the form that is quick on the database at hand."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import ARRAY, BigInteger, ColumnElement, String, any_, func, insert, literal, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel

from kernelwatch_app.foundation.columns import table_of
from kernelwatch_app.foundation.database import is_postgres

Rows = Sequence[Mapping[str, Any]]


def among(
    session: Session, column: Any, values: Collection[int] | Collection[str]
) -> ColumnElement[bool]:
    """`column IN values` with one parameter, so that no length of list is too long."""
    listed = list(values)
    condition: ColumnElement[bool]
    if not listed:
        condition = column.in_([])
    elif is_postgres(session):
        kind: Any = BigInteger if isinstance(listed[0], int) else String
        condition = column == any_(literal(listed, ARRAY(kind)))
    else:
        each = func.json_each(json.dumps(listed)).table_valued("value")
        condition = column.in_(select(each.c.value))
    return condition


def insert_rows(session: Session, model: type[SQLModel], rows: Rows) -> None:
    """Every row has the same keys. Ids rise in the order of `rows`."""
    if rows:
        session.connection().execute(insert(table_of(model)), rows)


def insert_missing(session: Session, model: type[SQLModel], rows: Rows) -> None:
    """As `insert_rows`, passing over each row whose unique key is taken."""
    if rows:
        dialect = postgresql if is_postgres(session) else sqlite
        session.connection().execute(dialect.insert(table_of(model)).on_conflict_do_nothing(), rows)
