from typing import Any, Literal

from sqlalchemy import BigInteger, String
from sqlmodel import Field, SQLModel

from kernelwatch_app.foundation.columns import json_column, reference

State = Literal["searching", "recording", "found", "narrowed", "stopped"]
RUNNING: tuple[State, ...] = ("searching", "recording")


class BisectionRow(SQLModel, table=True):
    __tablename__ = "bisections"

    regression_id: int = reference("regressions.id", primary_key=True)
    repository_id: int | None = reference("repositories.id", "SET NULL")
    state: State = Field(default="searching", sa_type=String, index=True)
    # Each move raises it. Of two servers that work out the same move, only the first makes it.
    version: int = 0
    # No foreign key: a bisection whose change is gone must still end, and release its alert.
    change_id: int = Field(default=0, sa_type=BigInteger)
    # A `Quest`: what is sought, and between which commits.
    quest: dict[str, Any] | None = json_column(default=None)
    # Each is a `BisectionStep`.
    steps: list[dict[str, Any]] = json_column(default_factory=list)
    # The commits of which one is the first bad one, oldest first.
    suspects: list[str] = json_column(default_factory=list)
    # The jobs that it waits for.
    job_ids: list[int] = json_column(default_factory=list)
    summary: str | None = None
