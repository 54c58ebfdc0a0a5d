"""`kernelwatch export`"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from kernelwatch.errors import KernelwatchError
from kernelwatch_cli.local_database import Data, open_database, row_counter
from kernelwatch_cli.terminal_text import plural


def export(
    file: Annotated[Path, typer.Argument(help="As backup.jsonl.gz, or - for standard output.")],
    data: Data = None,
) -> None:
    """Write everything that the server holds to one file. The server may keep running."""
    from kernelwatch_app.archive import write_export
    from kernelwatch_app.registry import all_tables

    with open_database(data) as database, _destination(file) as out, row_counter() as count:
        rows = write_export(database, all_tables(), out, count)
    print(
        f"Exported {plural(rows, 'row')}. The file holds your channels' secrets.", file=sys.stderr
    )


@contextmanager
def _destination(file: Path) -> Iterator[IO[bytes]]:
    """A file takes its name only when it is whole, so a failure spares an older backup."""
    if str(file) == "-":
        if sys.stdout.isatty():
            raise KernelwatchError("an export is compressed; redirect it, or name a file")
        yield sys.stdout.buffer
        return
    if not file.parent.is_dir() or (file.exists() and not file.is_file()):
        raise KernelwatchError(f"{file} must be a plain file, in a folder that exists")
    if file.exists() and not _is_gzip(file):
        raise KernelwatchError(f"{file} exists and is not an export; choose another name")
    descriptor, name = tempfile.mkstemp(prefix=f".{file.name}.", dir=file.parent)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            yield draft
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)


def _is_gzip(file: Path) -> bool:
    with file.open("rb") as existing:
        return existing.read(2) in (b"\x1f\x8b", b"")
