"""An export: gzipped JSON lines. A header, each table's heading and rows, and a footer."""

import base64
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Column, DateTime, LargeBinary

LAYOUT_VERSION = 1

Converter = Callable[[Any], Any]


class Header(BaseModel):
    kernelwatch_export: int
    revision: str
    """The schema's. A later version loads the rows into that schema, and then migrates them."""


class Heading(BaseModel):
    """Each line after it that is an array is a row."""

    table: str
    columns: list[str]
    last_id: int | None
    """The highest id ever given out, which may be that of a deleted row."""


class Footer(BaseModel):
    rows: int


def encoder(column: Column[Any]) -> Converter | None:
    """For a value that JSON cannot hold as it is."""
    if _is(column, DateTime):
        return lambda moment: moment.astimezone(UTC).isoformat()
    if _is(column, LargeBinary):
        return lambda content: base64.b64encode(content).decode()
    return None


def decoder(column: Column[Any]) -> Converter | None:
    if _is(column, DateTime):
        return lambda text: datetime.fromisoformat(text).astimezone(UTC)
    return base64.b64decode if _is(column, LargeBinary) else None


def converted(values: Any, converters: list[Converter | None]) -> list[Any]:
    return [
        value if value is None or convert is None else convert(value)
        for value, convert in zip(values, converters, strict=True)
    ]


def _is(column: Column[Any], kind: type) -> bool:
    return isinstance(getattr(column.type, "impl_instance", column.type), kind)
