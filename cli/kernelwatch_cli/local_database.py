"""For the commands that open the server's database themselves, and so run on its machine."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kernelwatch.errors import KernelwatchError

if TYPE_CHECKING:
    from kernelwatch_app.foundation.database import Database

Data = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER",
        help="The server's data folder. For Postgres, set KERNELWATCH_DATABASE_URL.",
    ),
]


@contextmanager
def open_database(data: Path | None, *, create: bool = False) -> Iterator["Database"]:
    from kernelwatch_app.foundation.database import Database
    from kernelwatch_app.foundation.engines import database_url
    from kernelwatch_app.foundation.schema import explained_failures
    from kernelwatch_app.foundation.settings import load_settings

    settings = load_settings(data=data)
    url = database_url(settings)
    if url.get_backend_name() == "sqlite" and not create and not Path(str(url.database)).exists():
        raise KernelwatchError(
            f"there is no database at {url.database}; give --data, or set KERNELWATCH_DATABASE_URL"
        )
    try:
        with closing(Database(settings)) as database, explained_failures(database):
            yield database
    except OSError as error:
        raise KernelwatchError(f"{error.filename or 'a file'}: {error.strerror}") from None


@contextmanager
def row_counter() -> Iterator[Callable[[str, int], None]]:
    """Shows on a terminal which table is being copied, and how many rows have been."""
    from rich.console import Console

    rows = 0
    with Console(stderr=True).status("") as status:

        def count(table: str, more: int) -> None:
            nonlocal rows
            rows += more
            status.update(f"{rows:,} rows, now {table}")

        yield count
