from datetime import datetime
from typing import Any

from sqlalchemy import String
from sqlmodel import Field, SQLModel

from kernelwatch.wire.devices import Backend
from kernelwatch_app.foundation.columns import (
    NumberedRow,
    json_column,
    now,
    reference,
)


class WorkerRow(SQLModel, table=True):
    """One worker process. The last of each device stays for a while, to say what it could run."""

    __tablename__ = "workers"

    id: str = Field(primary_key=True)
    token_hash: str
    # The project to which its token is held.
    project: str | None = None
    testbed_id: int = reference("testbeds.id")
    testbed: str
    # The testbeds of the same GPU in its other power modes.
    other_modes: list[str] = json_column()
    backend: Backend = Field(sa_type=String)
    # Workers that share it take turns.
    device_key: str = Field(index=True)
    device: dict[str, Any] = json_column()
    host: str
    version: str
    labels: dict[str, str] = json_column()
    allow_host_code: bool
    environment: dict[str, Any] = json_column()
    problem: str | None = None
    paused: bool = False
    last_seen_at: datetime
    online_until: datetime
    # Set when it left on purpose.
    left_at: datetime | None = None

    @property
    def is_online(self) -> bool:
        return self.left_at is None and self.online_until > now()


class ModeChangeRow(NumberedRow, table=True):
    """A GPU changed its power mode. The two testbeds are one if it was named by hand."""

    __tablename__ = "mode_changes"

    from_testbed: str
    to_testbed: str
    from_mode: str | None = None
    to_mode: str | None = None
    changed_at: datetime = Field(default_factory=now)
    announced: bool = False

    @property
    def sentence(self) -> str:
        change = (
            f"The GPU of {self.from_testbed} went from power mode {self.from_mode or 'default'}"
            f" to {self.to_mode or 'default'}"
        )
        if self.from_testbed == self.to_testbed:
            return f"{change}. Its testbed was named by hand, so one history holds both modes."
        return f"{change}. Its jobs and schedules now run, and are charted, as {self.to_testbed}."
