"""Mappings that were saved, on a server or in a file."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, headings_of, possible_headers
from kernelwatch.formats.pooling import input_error
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import decode
from kernelwatch.wire.imports import ImportOptions, Reading
from kernelwatch.wire.mappings import TableMapping, header_key

_MAX_LINES_ABOVE = 200
_MAX_FILE_BYTES = 2**21
_UNSAID = ("format", "unit", "direction", "decimal", "date_order")


def saved_mapping(source: Source, columns: list[Column]) -> TableMapping | None:
    if not source.saved:
        return None
    found = source.saved.get(header_key(headings_of(columns).values()))
    return found if found and source.options.format in (None, found.format) else None


def with_saved_options(source: Source) -> ImportOptions:
    """The options, with their gaps filled from the mapping."""
    options = source.options
    for line in islice(source.lines, _MAX_LINES_ABOVE) if source.saved else ():
        for _, columns in possible_headers(line[:100_000]):
            if saved := saved_mapping(source, columns):
                said = {name: getattr(options, name) or getattr(saved, name) for name in _UNSAID}
                return options.model_copy(update=said)
    return options


def read_mapping_file(path: Path) -> TableMapping:
    try:
        with path.open("rb") as file:
            return TableMapping.model_validate_json(decode(file.read(_MAX_FILE_BYTES)))
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be read: {error.strerror}") from None
    except ValidationError as error:
        raise input_error(error, str(path)) from None


def write_mapping_file(path: Path, mapping: TableMapping) -> None:
    """A role counts as chosen, since the file is there to be edited, unless its cell was blank."""
    bare = mapping.without_examples()
    bare.columns = [
        column.model_copy(update={"given": column.given or bool(seen.example)})
        for column, seen in zip(bare.columns, mapping.columns, strict=True)
    ]
    try:
        path.write_text(bare.model_dump_json(indent=2, exclude_defaults=True) + "\n", "utf-8")
    except OSError as error:
        raise InvalidInputError(str(path), f"cannot be written: {error.strerror}") from None


def require_used(named: Sequence[TableMapping], reading: Reading, filename: str) -> None:
    """A mapping that was asked for by name is never passed over in silence."""
    if named and not reading.used_saved_mapping:
        raise InvalidInputError(filename, "its header is not the one that the mapping describes")
