"""Mappings that were saved, on a server or in a file."""

from collections.abc import Collection, Sequence
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.columns import Column, headings_of, possible_headers
from kernelwatch.formats.mapping.quantities import quantity_of
from kernelwatch.formats.pooling import input_error
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Table
from kernelwatch.formats.text import decode, quoted
from kernelwatch.formats.unit_names import direction_of
from kernelwatch.wire.imports import ImportOptions, Reading
from kernelwatch.wire.mappings import MappedColumn, TableMapping, header_key

_MAX_LINES_ABOVE = 200
_MAX_FILE_BYTES = 2**21
_LEAST_SHARED = 0.5
_UNSAID = ("format", "unit", "direction", "decimal", "date_order")


def _names(mapping: TableMapping) -> set[str]:
    return {column.heading.casefold() for column in mapping.columns}


def _lost_values(mapping: TableMapping, names: set[str]) -> list[str]:
    values = (column.heading for column in mapping.columns if column.role == "value")
    return [heading for heading in values if heading.casefold() not in names]


def _nearest(source: Source, headings: Collection[str]) -> TableMapping | None:
    """Of those that share at least half of all the headings, one whose values are there."""
    names = {heading.casefold() for heading in headings}

    def shared(mapping: TableMapping) -> float:
        own = _names(mapping)
        return len(own & names) / len(own | names)

    near = [
        each
        for each in source.saved.values()
        if source.options.format in (None, each.format) and shared(each) >= _LEAST_SHARED
    ]
    key = header_key(headings)
    return max(
        near,
        key=lambda each: (each.header == key, not _lost_values(each, names), shared(each)),
        default=None,
    )


def _fitted(source: Source, saved: TableMapping, columns: list[Column]) -> TableMapping:
    """To a header that has gained or lost columns, so that the mapping's series continue."""
    headings, names = headings_of(columns), _names(saved)
    present = {heading.casefold() for heading in headings.values()}
    kept = [each.model_copy() for each in saved.columns if each.heading.casefold() in present]
    values = {each.heading.casefold(): each for each in kept if each.role == "value"}
    # The saved direction is not that of a new column.
    for value in values.values():
        if saved.direction and not direction_of(value.unit or saved.unit or ""):
            value.direction = value.direction or saved.direction
    if saved.format == "csv":
        # A second time would rename the first one's series, and a second statistic be pooled.
        header = Table(source, ",", columns, len(source.lines), len(source.lines))
        found = {heading: quantity_of(header, column) for column, heading in headings.items()}
        subjects = {
            each.subject for name, each in found.items() if each and name.casefold() in values
        }
        kept += [
            MappedColumn(heading=name, role="fact", given=False)
            for name, each in found.items()
            if each and name.casefold() not in names and (each.is_time or each.subject in subjects)
        ]
    return saved.model_copy(update={"columns": kept, "direction": None})


def _choose(source: Source, columns: list[Column]) -> tuple[TableMapping | None, str | None]:
    """The mapping for a header, and a warning if the nearest one was saved for another."""
    headings = headings_of(columns).values()
    saved = _nearest(source, headings) if source.saved and headings else None
    if saved is None or saved.header == header_key(headings):
        return saved, None
    names, known = {heading.casefold() for heading in headings}, _names(saved)
    lost = _lost_values(saved, names)
    if len(lost) == sum(column.role == "value" for column in saved.columns):
        return None, f"a saved mapping for a like header is not used, for lack of {_listed(lost)}"
    new = [heading for heading in headings if heading.casefold() not in known]
    gone = [each.heading for each in saved.columns if each.heading.casefold() not in names]
    changes = [f"{word} {_listed(some)}" for word, some in (("adds", new), ("lacks", gone)) if some]
    return _fitted(source, saved, columns), (
        "a saved mapping settles the columns that it knows, but this file "
        f"{' and '.join(changes)}: check how it is read, and keep that with --save-mapping"
    )


def _listed(headings: list[str]) -> str:
    return ", ".join(map(quoted, headings[:10]))


def saved_mapping(source: Source, columns: list[Column]) -> TableMapping | None:
    saved, warning = _choose(source, columns)
    if warning:
        source.notes.warn(warning)
    return saved


def with_saved_options(source: Source) -> ImportOptions:
    """The options, with their gaps filled from the mapping."""
    options = source.options
    for line in islice(source.lines, _MAX_LINES_ABOVE) if source.saved else ():
        for _, columns in possible_headers(line[:100_000]):
            if saved := _choose(source, columns)[0]:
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
    header = reading.mapping.header if reading.mapping and reading.used_saved_mapping else None
    if named and all(mapping.header != header for mapping in named):
        raise InvalidInputError(filename, "its header is not the one that the mapping describes")
