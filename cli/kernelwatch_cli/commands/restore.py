"""`kernelwatch restore`"""

from typing import Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import local_address
from kernelwatch_cli.local_database import Data, open_database, row_counter
from kernelwatch_cli.terminal_text import plural


def restore(
    file: Annotated[
        typer.FileBinaryRead, typer.Argument(help="An export, or - for standard input.")
    ],
    data: Data = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Delete all that the database holds now.")
    ] = False,
) -> None:
    """Load an export into an empty database, SQLite or Postgres. Stop its server first."""
    from kernelwatch_app.archive import load_export
    from kernelwatch_app.registry import all_tables

    with open_database(data, create=True) as database, row_counter() as count:
        # A server on this folder may be on SQLite while the restore goes to Postgres.
        if (
            replace
            and database.engine.dialect.name == "sqlite"
            and (address := local_address(data))
        ):
            raise KernelwatchError(f"the server at {address} is using this database: stop it first")
        rows = load_export(database, all_tables(), file, count, replace=replace)
    print(f"Restored {plural(rows, 'row')}.")
