"""Kernelwatch as `kernelwatch serve` runs it: one process, with every setting at its default."""

import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.scale.connection import Connection
from tests.support.commands import Serve
from tests.support.programs import peak_mb_of

# With nothing to do, a server's loops take about 2% of a core.
IDLE_SHARE, IDLE_S = 0.05, 5


class Kernelwatch(Serve):
    """With no `database_url` it is on SQLite, in `folder`."""

    def __init__(self, folder: Path, database_url: str | None) -> None:
        settings = {"KERNELWATCH_DATABASE_URL": database_url} if database_url else {}
        super().__init__(folder, "--no-worker", env=settings)

    def __enter__(self) -> "Kernelwatch":
        super().__enter__()
        self.api = self.connect()
        return self

    def connect(self) -> Connection:
        return Connection(f"{self.url}/api/v1", {"Authorization": f"Bearer {self.token}"})

    def load(self, runs: Iterable[bytes]) -> None:
        """A run to a request, until detection has caught up."""
        for run in runs:
            self.api.send("/runs", run)
        self.catch_up()

    def catch_up(self) -> None:
        while any(self.api.get("/detection").values()):
            time.sleep(0.05)

    def cpu_ms(self) -> float:
        """Of all its threads, to the nanosecond."""
        clock = ~self.process.pid << 3 | 2  # As `clock_getcpuclockid` makes it on Linux.
        return time.clock_gettime(clock) * 1000

    def wait_until_idle(self) -> None:
        """Until the trends and summaries have caught up too."""
        self.catch_up()
        while True:
            before = self.cpu_ms()
            time.sleep(IDLE_S)
            if self.cpu_ms() - before < IDLE_SHARE * IDLE_S * 1000:
                return

    def peak_mb(self) -> float:
        return peak_mb_of(self.process.pid)
