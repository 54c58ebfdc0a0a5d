"""The base of every table, and the columns that tables share."""

from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, Literal

from sqlalchemy import JSON, BigInteger, Integer, Table
from sqlmodel import Field, SQLModel

# SQLite numbers rows by itself only in a column spelled INTEGER, which has 64 bits there.
_ID_TYPE: Any = BigInteger().with_variant(Integer(), "sqlite")
# Plain JSON and not JSONB, which would reorder a shape's dimensions.
_JSON_TYPE: Any = JSON(none_as_null=True)

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)

NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
"""For `__table_args__`, so that a link to a deleted row never leads to another."""

SQLModel.metadata.naming_convention = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
}


def now() -> datetime:
    return datetime.now(UTC)


def microseconds(moment: datetime) -> int:
    return (moment - _EPOCH) // timedelta(microseconds=1)


def moment_at(since_epoch_us: int) -> datetime:
    return _EPOCH + timedelta(microseconds=since_epoch_us)


def id_column() -> Any:
    return Field(default=None, primary_key=True, sa_type=_ID_TYPE)


class NumberedRow(SQLModel):
    """A table that sets its own `__table_args__` ends them with `NEVER_REUSE_IDS`."""

    __table_args__: ClassVar[Any] = NEVER_REUSE_IDS

    id: int = id_column()


def reference(
    target: str, on_delete: Literal["CASCADE", "SET NULL", "RESTRICT"] = "CASCADE", **options: Any
) -> Any:
    """A foreign key to `target`, as `runs.id`. It is indexed, or each delete would scan for it."""
    options.setdefault("index", not options.get("primary_key"))
    if on_delete == "SET NULL":
        options.setdefault("default", None)
    return Field(foreign_key=target, ondelete=on_delete, sa_type=_ID_TYPE, **options)


def json_column(**options: Any) -> Any:
    """Assign a new value to change it: edits in place are not noticed."""
    return Field(sa_type=_JSON_TYPE, **options)


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]
