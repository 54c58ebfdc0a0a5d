"""The counter behind a table's ids, which each database keeps in its own way."""

from sqlalchemy import Integer, Table, func, text
from sqlmodel import Session

from kernelwatch_app.foundation.database import is_postgres


def read_last_id(session: Session, table: Table) -> int | None:
    if "id" not in table.c:
        return None
    if is_postgres(session):
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    else:
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    last_id: int | None = session.scalar(text(query), {"name": table.name})
    return last_id or None


def write_last_id(session: Session, table: Table, last_id: int | None) -> None:
    """After the rows are in. The counter never stays behind them."""
    if "id" not in table.c or not isinstance(table.c.id.type, Integer):
        return
    values = {
        "name": table.name,
        "id": max(last_id or 0, session.scalar(func.max(table.c.id)) or 0),
    }
    if not values["id"]:
        return
    if is_postgres(session):
        session.execute(text("SELECT setval(pg_get_serial_sequence(:name, 'id'), :id)"), values)
    else:
        session.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        session.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :id)"), values)
