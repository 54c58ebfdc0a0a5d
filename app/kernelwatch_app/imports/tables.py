from datetime import datetime
from typing import Any

from sqlalchemy import UniqueConstraint
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import (
    NEVER_REUSE_IDS,
    NumberedRow,
    json_column,
    now,
    reference,
)


class ImportRow(NumberedRow, table=True):
    __tablename__ = "imports"

    # Null for a file that holds several projects.
    project_id: int | None = reference("projects.id", default=None)
    filename: str
    format: str
    # The key of a table's header.
    header: str | None = None
    # The heading and unit of each column of values.
    value_columns: dict[str, str] | None = json_column(default=None)
    testbeds: list[str] = json_column()
    author: str
    created_at: datetime = Field(default_factory=now)
    # False while its batches are stored, and after a stop between them until it is taken over.
    finished: bool = False


class ImportedRunRow(SQLModel, table=True):
    __tablename__ = "imported_runs"

    run_id: int = reference("runs.id", primary_key=True)
    import_id: int = reference("imports.id")


class MappingRow(NumberedRow, table=True):
    __tablename__ = "import_mappings"
    __table_args__ = (UniqueConstraint("project_id", "header"), NEVER_REUSE_IDS)

    project_id: int = reference("projects.id", index=False)
    header: str
    content: dict[str, Any] = json_column()
    author: str
    saved_at: datetime = Field(default_factory=now)
