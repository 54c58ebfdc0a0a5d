"""Reading a file of results, for the commands that take one."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.options import flag_errors

if TYPE_CHECKING:
    from kernelwatch.wire.imports import ImportOptions, Reading

_PROGRESS_BAR_FROM_BYTES = 4 * 2**20

Unit = Annotated[
    str | None,
    typer.Option(metavar="U", help="The unit of values for which a file states none, as ms."),
]
Direction = Annotated[
    str | None,
    typer.Option(
        "--direction", metavar="lower|higher", help="Which way is better for what is not a time."
    ),
]
Decimal = Annotated[
    str | None, typer.Option(metavar="point|comma", help="Settles a number such as 1,234.")
]
DateOrder = Annotated[
    str | None,
    typer.Option(metavar="day-first|month-first", help="Settles a date such as 01/02/2026."),
]
ParamColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--param-column", metavar="NAME", help="A CSV column that tells cases apart. Repeatable."
    ),
]


def import_options(**given: Any) -> "ImportOptions":
    from kernelwatch.wire.imports import ImportOptions

    with flag_errors():
        return ImportOptions(**{name: value for name, value in given.items() if value})


def filename_of(path: Path) -> str:
    return path.name.encode(errors="replace").decode()[-200:]


def _content(path: Path, limit: int) -> bytes:
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(limit)
        with path.open("rb") as file:
            return file.read(limit)
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be read: {error.strerror}") from None


def read_result_file(path: Path, options: "ImportOptions", title: str | None = None) -> "Reading":
    from kernelwatch.formats.reading import read_file
    from kernelwatch.wire.imports import MAX_FILE_BYTES

    data = _content(path, MAX_FILE_BYTES + 1)
    options = options.model_copy(update={"filename": filename_of(path)})
    if len(data) < _PROGRESS_BAR_FROM_BYTES:
        return read_file(data, options, title=title)
    with typer.progressbar(length=100, label="Reading", file=sys.stderr) as bar:

        def advance(share: float) -> None:
            bar.update(max(0, int(share * 100) - bar.pos))

        reading = read_file(data, options, advance, title)
        advance(1)
    return reading
