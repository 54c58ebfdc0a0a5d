"""What every part works with: one Postgres, and fresh servers of either kind on it."""

import itertools
from contextlib import AbstractContextManager
from pathlib import Path

from benchmarks.scale import lnt
from benchmarks.scale.connection import Connection
from benchmarks.scale.served import Kernelwatch
from tests.support.postgres import Postgres

DATABASES = ("Postgres", "SQLite")


class Bench:
    def __init__(self, scratch: Path, postgres: Postgres, lnt_environment: Path) -> None:
        self._scratch, self._postgres, self._lnt_environment = scratch, postgres, lnt_environment
        self._numbers = itertools.count()

    def folder(self) -> Path:
        return self._scratch / str(next(self._numbers))

    def place(self, database: str) -> tuple[Path, str | None]:
        """A new folder and an empty database, for `Kernelwatch`."""
        return self.folder(), self._postgres.new_database() if database == "Postgres" else None

    def copy_of(self, place: tuple[Path, str | None]) -> tuple[Path, str | None]:
        """Of a Postgres database that no server has open."""
        template = str(place[1]).rpartition("/")[2]
        return self.folder(), self._postgres.new_database(template=template)

    def kernelwatch(self, database: str = "Postgres") -> Kernelwatch:
        return Kernelwatch(*self.place(database))

    def lnt(self) -> AbstractContextManager[Connection]:
        programs = lnt.install(self._lnt_environment)
        return lnt.serving(programs, self.folder(), self._postgres.new_database())
