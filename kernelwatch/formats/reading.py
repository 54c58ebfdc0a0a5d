"""Reads a file into runs: unpack it, recognise it, pool its measurements, and say what was seen."""

import gzip
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import PureWindowsPath
from typing import IO, cast

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import known
from kernelwatch.formats.mapping.saved import with_saved_options
from kernelwatch.formats.pooling import Pool, input_error
from kernelwatch.formats.readers import torch_trace
from kernelwatch.formats.recognition import Recognised, recognise
from kernelwatch.formats.runs import UNNAMED_TESTBED, checked_sha, runs_of
from kernelwatch.formats.source import Notes, Source
from kernelwatch.formats.text import decode, quoted
from kernelwatch.formats.unusable_rows import with_failures
from kernelwatch.wire.imports import MAX_FILE_BYTES, ImportOptions, Reading, StoredSeries
from kernelwatch.wire.mappings import TableMapping
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.runs import Run

Progress = Callable[[float], None]

_GZIP = b"\x1f\x8b"
_MAX_SCATTER = 2


class UnreadFileError(InvalidInputError):
    """`mapping` is how far the columns were understood, for the person who has to settle them."""

    mapping: TableMapping | None = None


def _open(file: IO[bytes], source: Source) -> Recognised | Iterator[Run]:
    is_packed = file.read(len(_GZIP)) == _GZIP
    file.seek(0)
    content = cast("IO[bytes]", gzip.GzipFile(fileobj=file, mode="rb")) if is_packed else file
    trace = known.TORCH_TRACE
    if source.options.format in (None, trace.id) and torch_trace.is_trace(content):
        return Recognised(trace, torch_trace.read_stream(content))
    content.seek(0)
    # Asked for all at once, a packed file would allocate the whole limit.
    data = bytearray()
    while chunk := content.read(2**20):
        data += chunk
        if len(data) > MAX_FILE_BYTES:
            raise InvalidInputError("", f"the file is over {MAX_FILE_BYTES >> 20} MiB: split it")
    source.text = decode(data)
    del data
    source.options = with_saved_options(source)
    return recognise(source)


def _pooled(found: Recognised, source: Source, keep: Callable[[Run], None]) -> Reading:
    pool, name, notes = Pool(source.options), found.format.name, source.notes
    for item in with_failures(found.items, source.options) if source.unattended else found.items:
        pool.add(item)
    source.forget_text()
    if notes.mapping is None and (source.options.column or source.options.value_column):
        reason = f"the columns of {name} have fixed roles: to choose them, give --format csv"
        raise InvalidInputError("", reason)
    undirected, statuses = set[str](), set[str]()
    for run in runs_of(pool, found.format.method, source.options):
        statuses.update(result.status for result in run.results)
        undirected.update(r.unit for r in run.results if r.direction is None and r.value)
        keep(run)
        del run  # before the next is made
    left_out = list(pool.left_out.values())
    if not statuses:
        causes = [f"{quoted(each.examples[0])}: {each.reason}" for each in left_out[:3]]
        raise InvalidInputError("", "; ".join([f"this {name} holds no usable result", *causes]))
    if statuses.isdisjoint(TRENDED):
        notes.warn("every result in it failed")
    for unit in sorted(undirected)[:10]:
        notes.warn(
            f"values in {quoted(unit)} raise no alerts: say which way is better with --direction"
        )
    ratio, kernel = pool.most_scattered
    if ratio > _MAX_SCATTER and found.format in known.OTHER_TEXT:
        notes.warn(
            f"rows of {quoted(kernel)} are pooled as repetitions, though their times differ "
            f"{ratio:.3g}-fold: if they are different cases, a column must tell them apart"
        )
    return Reading(format=name, runs=[], left_out=left_out, warnings=pool.spellings.warnings)


def _read(file: IO[bytes], source: Source, keep: Callable[[Run], None]) -> Reading:
    options = source.options
    if options.format not in (None, *known.FORMAT_IDS):
        raise InvalidInputError("--format", f"must be one of {', '.join(known.FORMAT_IDS)}")
    if options.commit:
        checked_sha(options.commit, "")
    try:
        found = _open(file, source)
        if isinstance(found, Recognised):
            return _pooled(found, source, keep)
        for run in found:
            keep(run)
    except ValidationError as error:
        raise input_error(error) from None
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InvalidInputError(
            "", "the gzip file is damaged or cut short: copy it again"
        ) from None
    return Reading(format="Kernelwatch JSON", runs=[])


def read_runs(
    file: IO[bytes],
    options: ImportOptions,
    keep: Callable[[Run], None] | None = None,
    *,
    mappings: Sequence[TableMapping] = (),
    stored: Sequence[StoredSeries] = (),
    on_progress: Progress | None = None,
    title: str | None = None,
    unattended: bool = False,
) -> Reading:
    """The file must be seekable. With `keep`, each run goes to it, and the reading holds none.

    Raises `UnreadFileError`, which names the file, the place in it and the cause, perhaps after
    some runs were kept. Of `mappings`, the last one for the file's header is used. A table that
    continues some of the `stored` series is read as they were. `title` stands in for the file's
    name, where that would become an operation's or a kernel's.
    """
    name = PureWindowsPath(options.filename.removesuffix(".gz")).stem  # splits at either slash
    saved, notes = {mapping.header: mapping for mapping in mappings}, Notes()
    source = Source("", options, title or name or "upload", on_progress, saved, notes, stored)
    source.unattended = unattended
    unnamed, runs = set[bool](), list[Run]()

    def note_and_keep(run: Run) -> None:
        unnamed.add(run.testbed.startswith(UNNAMED_TESTBED))
        (keep or runs.append)(run)

    try:
        reading = _read(file, source, note_and_keep)
    except InvalidInputError as error:
        refusal = UnreadFileError(options.filename, str(error))
        refusal.mapping = notes.mapping
        raise refusal from None
    reading.runs, reading.needs_testbed = runs, any(unnamed)
    reading.mapping, reading.used_saved_mapping = notes.mapping, notes.used_saved_mapping
    reading.warnings += notes.warnings
    return reading
