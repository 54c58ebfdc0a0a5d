"""Reading a file of results, for the commands that take one."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

import typer

from kernelwatch.errors import InvalidInputError
from kernelwatch_cli.options import flag_errors

if TYPE_CHECKING:
    from kernelwatch.wire.imports import ImportOptions, Reading, StoredSeries
    from kernelwatch.wire.mappings import TableMapping
    from kernelwatch.wire.runs import Run

_PROGRESS_BAR_FROM_BYTES = 4 * 2**20


# The fields of these three are named as those of `ImportOptions`.
@dataclass(frozen=True)
class ValueOptions:
    unit: Annotated[
        str | None,
        typer.Option(metavar="U", help="The unit of values for which a file states none, as ms."),
    ] = None
    direction: Annotated[
        str | None,
        typer.Option(metavar="lower|higher", help="Which way is better for what is not a time."),
    ] = None


@dataclass(frozen=True)
class ColumnOptions:
    format: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Read it as this format, such as csv or triton."),
    ] = None
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="HEADING=ROLE",
            help="A column's role: kernel, param, fact, value:UNIT and more. Repeatable.",
        ),
    ] = None
    value_column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A column that holds values. Repeatable."),
    ] = None
    param_column: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A CSV column that tells cases apart. Repeatable."),
    ] = None


@dataclass(frozen=True)
class LocaleOptions:
    decimal: Annotated[
        str | None, typer.Option(metavar="point|comma", help="Settles a number such as 1,234.")
    ] = None
    date_order: Annotated[
        str | None,
        typer.Option(metavar="day-first|month-first", help="Settles a date such as 01/02/2026."),
    ] = None


MappingFile = Annotated[
    Path | None,
    typer.Option("--mapping", metavar="FILE", help="A mapping that --write-mapping wrote."),
]


def import_options(
    *groups: ValueOptions | ColumnOptions | LocaleOptions, **given: Any
) -> "ImportOptions":
    from kernelwatch.wire.imports import ImportOptions

    for group in groups:
        given |= vars(group)
    with flag_errors():
        return ImportOptions(**{name: value for name, value in given.items() if value})


def filename_of(path: Path) -> str:
    return path.name.encode(errors="replace").decode()[-200:]


def load_mapping(path: Path | None) -> "list[TableMapping]":
    from kernelwatch.formats.mapping.saved import read_mapping_file

    return [read_mapping_file(path)] if path else []


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    from kernelwatch.wire.imports import MAX_FILE_BYTES

    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if str(path) == "-" else stack.enter_context(path.open("rb"))
            if not path.is_file() or str(path) == "-":  # a pipe
                copy = stack.enter_context(tempfile.TemporaryFile())
                while copy.tell() <= MAX_FILE_BYTES and (chunk := file.read(2**20)):
                    copy.write(chunk)
                copy.seek(0)
                file = copy
        except OSError as error:
            raise InvalidInputError(str(path), f"cannot be read: {error.strerror}") from None
        yield file


def read_result_file(
    path: Path,
    options: "ImportOptions",
    keep: "Callable[[Run], None] | None" = None,
    mappings: "Sequence[TableMapping]" = (),
    title: str | None = None,
    stored: "Sequence[StoredSeries]" = (),
) -> "Reading":
    """As `read_runs`, for a path or a pipe, and with a progress bar."""
    from kernelwatch.formats.reading import read_runs

    options = options.model_copy(update={"filename": filename_of(path)})
    with _seekable(path) as file:
        is_small = os.fstat(file.fileno()).st_size < _PROGRESS_BAR_FROM_BYTES
        with typer.progressbar(
            length=100, label="Reading", file=sys.stderr, hidden=is_small
        ) as bar:

            def advance(share: float) -> None:
                bar.update(max(0, int(share * 100) - bar.pos))

            reading = read_runs(
                file,
                options,
                keep,
                mappings=mappings,
                stored=stored,
                on_progress=advance,
                title=title,
            )
            advance(1)
    return reading


def read_pair(
    base: Path, head: Path, options: "ImportOptions", mappings: "Sequence[TableMapping]"
) -> "list[Reading]":
    """A column in doubt is a param if both files then have the same cases, as no fact would."""
    from kernelwatch.formats.mapping.saved import require_used
    from kernelwatch.formats.reading import UnreadFileError

    def read(path: Path, params: list[str]) -> "Reading":
        chosen = options.model_copy(update={"column": [*params, *options.column]})
        # A table with no kernel column is named after its file, so both files are given one name.
        reading = read_result_file(path, chosen, mappings=mappings, title=head.stem)
        require_used(mappings, reading, str(path))
        return reading

    try:
        return [read(base, []), read(head, [])]
    except UnreadFileError as question:
        columns = question.mapping.columns if question.mapping else []
        if params := [
            f"{c.heading}=param" for c in columns if c.doubt and c.role in ("param", "fact")
        ]:
            with suppress(UnreadFileError):
                before, after = read(base, params), read(head, params)
                if _cases(before) == _cases(after):
                    return [before, after]
        raise


def _cases(reading: "Reading") -> set[object]:
    results = (result for run in reading.runs for result in run.results)
    return {(each.kernel, frozenset(each.params.items())) for each in results}
