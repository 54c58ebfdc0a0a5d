"""`kernelwatch prune`"""

import time
from typing import Annotated

import typer

from kernelwatch_cli.local_database import Data, open_database
from kernelwatch_cli.terminal_text import plural


def prune(
    keep_samples_days: Annotated[
        int,
        typer.Option(min=0, max=36500, metavar="N", help="Keep the samples of the last N days."),
    ],
    data: Data = None,
) -> None:
    """Delete old raw samples, and keep their results. The server may keep running."""
    from kernelwatch_app.archive import PAUSE_S, prune_batch
    from kernelwatch_app.foundation.schema import require_current_schema

    pruned = 0
    with open_database(data) as database:
        with database.reading() as session:
            require_current_schema(session.connection())
        while batch := prune_batch(database, keep_samples_days):
            pruned += batch
            time.sleep(PAUSE_S)
    print(f"Deleted the samples of {plural(pruned, 'result')}.")
