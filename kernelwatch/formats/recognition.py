"""Finds a file's format by its content."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats import known
from kernelwatch.formats.json_documents import CUT_SHORT, WRITE_AGAIN, Document, documents
from kernelwatch.formats.known import Format, TextFormat
from kernelwatch.formats.measurements import Items
from kernelwatch.formats.readers import google_json, kernelwatch_json
from kernelwatch.formats.readers.own_tables import continued_format
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted
from kernelwatch.wire.runs import Run

_NVPROF_BANNER = "== Profiling result:"


@dataclass
class Recognised:
    format: Format[Any]
    items: Items


def _is_allowed(format_id: str, source: Source) -> bool:
    return source.options.format in (None, format_id)


def _as_text(formats: list[TextFormat], source: Source) -> Recognised | None:
    for each in formats:
        if _is_allowed(each.id, source):
            items = each.read(source)
            if (first := next(items, None)) is not None:
                return Recognised(each, chain([first], items))
    return None


def _as_own_table(source: Source, *, if_continued: bool = False) -> Recognised | None:
    continued = continued_format(source)
    if if_continued and not continued:
        return None
    return _as_text(sorted(known.OTHER_TEXT, key=lambda each: each.id != continued), source)


def _whole(found: Iterator[Document], source: Source) -> Iterator[Any]:
    for document in found:
        if document.cut_short:
            raise InvalidInputError(f"line {len(source.lines)}", WRITE_AGAIN)
        yield document.content


def _as_json(found: list[Document], source: Source) -> Recognised | None:
    cut_short = any(document.cut_short for document in found)
    for each in filter(lambda each: _is_allowed(each.id, source), known.JSON):
        parts = [items for one in found if (items := each.read(one.content, source)) is not None]
        # Only Google Benchmark writes as it goes, so that its complete records are sound.
        if parts and cut_short and each.read is google_json.read:
            source.notes.warn(f"{CUT_SHORT}, so only its complete records were read")
        elif cut_short:
            continue
        if parts:
            return Recognised(each, chain.from_iterable(parts))
    if cut_short:
        raise InvalidInputError(f"line {len(source.lines)}", WRITE_AGAIN)
    return None


def _refuse_other_reports(source: Source) -> None:
    """A profiler's metrics or API calls would otherwise pass as a plain CSV of times."""
    for number, line in enumerate(source.lines if source.mentions("==ERROR==") else (), 1):
        if line.startswith("==ERROR=="):
            raise InvalidInputError(f"line {number}", f"the profiler failed: {quoted(line)}")
    of_metrics = source.mentions("Metric Description") and source.mentions("Invocations")
    if of_metrics or source.mentions(_NVPROF_BANNER):
        raise InvalidInputError(
            "",
            "this nvprof output holds no kernel times: run it without --metrics, --events "
            "or --print-api-trace",
        )
    if source.mentions("==PROF==") or source.mentions("Section: GPU Speed Of Light"):
        raise InvalidInputError("", "this ncu output holds no CSV table: run it with --csv")


def _documents_to_first_run(
    found: Iterator[Document], source: Source
) -> tuple[list[Document], bool]:
    """All of them, unless they turn out to be our own runs, which are read one at a time."""
    taken = []
    for document in found:
        taken.append(document)
        if _is_allowed(known.OWN_JSON, source) and kernelwatch_json.runs_in(document.content):
            return taken, True
    return taken, False


def _not_found(source: Source) -> InvalidInputError:
    if source.options.format:
        return InvalidInputError("", f"nothing in it has the format {source.options.format}")
    return InvalidInputError(
        "",
        "no results in a known format were found; a CSV of your own needs a header such as "
        "`kernel,n,time (ms)` and rows below it",
    )


def recognise(source: Source) -> Recognised | Iterator[Run]:
    """Another tool's measurements, or runs of our own."""
    if not source.text or source.text.isspace():
        raise InvalidInputError("", "the file is empty")
    if source.options.format and (told := _as_text(known.OTHER_TEXT, source)):
        return told
    # What a profiled program prints above the profiler's table is not the result.
    profiled = source.mentions("==PROF==") or source.mentions(_NVPROF_BANNER)
    if profiled and (text := _as_text(known.TOOL_TEXT, source)):
        return text
    rest = documents(source.text)
    try:
        found, are_runs = _documents_to_first_run(rest, source)
    except InvalidInputError:
        # A profiled program may print something that only begins like JSON.
        if text := _as_text(known.TOOL_TEXT, source):
            return text
        raise
    if are_runs:
        return kernelwatch_json.read(_whole(chain(found, rest), source), source)
    # With --param-column, a tool's table could be read as one's own before it had a reader.
    if source.options.param_column and (own := _as_own_table(source, if_continued=True)):
        return own
    if tools := _as_json(found, source) or _as_text(known.TOOL_TEXT, source):
        return tools
    _refuse_other_reports(source)
    if not found and (text := _as_own_table(source)):
        return text
    raise _not_found(source)
