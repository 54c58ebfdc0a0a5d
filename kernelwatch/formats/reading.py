"""Recognises a file by its content and reads it into runs."""

from collections.abc import Callable
from itertools import chain
from pathlib import PureWindowsPath
from typing import Any

from pydantic import ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.json_documents import CUT_SHORT, Document, documents
from kernelwatch.formats.measurements import Items
from kernelwatch.formats.pooling import Pool, input_error
from kernelwatch.formats.readers import (
    action_custom,
    action_history,
    bencher,
    cutlass,
    google_csv,
    google_json,
    gpu_traces,
    kernelwatch_json,
    ncu_details,
    ncu_raw,
    nsys_summary,
    nvbench,
    nvprof_summary,
    plain_csv,
    pytest_benchmark,
    triton,
)
from kernelwatch.formats.runs import UNNAMED_TESTBED, group_into_runs
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import decode, quoted
from kernelwatch.wire.imports import MAX_FILE_BYTES, ImportOptions, Reading
from kernelwatch.wire.results import TRENDED

# Each format's name, the method of its series, and its reader. A reader of JSON answers None for
# another format's document; a reader of text yields nothing.
_JSON: list[tuple[str, str, Callable[[Any, Source], Items | None]]] = [
    ("NVBench JSON", "nvbench", nvbench.read),
    ("pytest-benchmark JSON", "pytest-benchmark", pytest_benchmark.read),
    ("Google Benchmark JSON", "google-benchmark", google_json.read),
    ("github-action-benchmark history", "github-action-benchmark", action_history.read),
    ("github-action-benchmark JSON", "github-action-benchmark", action_custom.read),
    ("Bencher Metric Format", "bencher", bencher.read),
]
_TOOL_TEXT: list[tuple[str, str, Callable[[Source], Items]]] = [
    ("Google Benchmark CSV", "google-benchmark", google_csv.read),
    ("Nsight Compute CSV, details page", "ncu", ncu_details.read),
    ("Nsight Compute CSV, raw page", "ncu", ncu_raw.read),
    ("nsys kernel summary", "nsys", nsys_summary.read),
    ("nvprof GPU trace", "nvprof-trace", gpu_traces.read_nvprof),
    ("nsys GPU trace", "nsys-trace", gpu_traces.read_nsys),
    ("nvprof summary", "nvprof", nvprof_summary.read),
    ("CUTLASS profiler CSV", "cutlass-profiler", cutlass.read),
]
# These have no signature, so they are tried last.
_OTHER_TEXT: list[tuple[str, str, Callable[[Source], Items]]] = [
    ("plain CSV", "csv", plain_csv.read),
    ("Triton perf_report CSV", "triton", triton.read),
]
_NVPROF_BANNER = "== Profiling result:"


def _pooled(name: str, method: str, items: Items, options: ImportOptions) -> Reading:
    pool = Pool(options)
    for item in items:
        pool.add(item)
    runs = group_into_runs(pool.results(), method, options)
    results = [result for run in runs for result in run.results]
    left_out = list(pool.left_out.values())
    if not any(result.status in TRENDED for result in results):
        failures = [f"{quoted(r.kernel)} failed: {quoted(r.message or '')}" for r in results[:1]]
        causes = failures or [f"{quoted(each.examples[0])}: {each.reason}" for each in left_out[:3]]
        raise InvalidInputError("", "; ".join([f"this {name} holds no usable result", *causes]))
    undirected = sorted({result.unit for result in results if result.direction is None})
    warnings = [
        f"values in {quoted(unit)} raise no alerts: say which way is better with --direction"
        for unit in undirected[:10]
    ]
    warnings += pool.spellings.warnings
    return Reading(format=name, runs=runs, left_out=left_out, warnings=warnings)


def _read_json(found: list[Document], source: Source) -> Reading | None:
    cut_short = any(document.cut_short for document in found)
    for name, method, read in _JSON:
        parts = [items for each in found if (items := read(each.content, source)) is not None]
        # Only Google Benchmark writes as it goes, so that its complete records are sound.
        if parts and (not cut_short or read is google_json.read):
            reading = _pooled(name, method, chain.from_iterable(parts), source.options)
            reading.warnings += [f"{CUT_SHORT}: its complete records were read"] * cut_short
            return reading
    if cut_short:
        raise InvalidInputError(f"line {len(source.lines)}", CUT_SHORT)
    return kernelwatch_json.read([each.content for each in found], source.options)


def _read_text(
    formats: list[tuple[str, str, Callable[[Source], Items]]], source: Source
) -> Reading | None:
    for name, method, read in formats:
        items = read(source)
        if (first := next(items, None)) is not None:
            return _pooled(name, method, chain([first], items), source.options)
    return None


def _refuse_other_reports(source: Source) -> None:
    """A profiler's metrics or API calls would otherwise pass as a plain CSV of times."""
    for number, line in enumerate(source.lines, 1):
        if line.startswith("==ERROR=="):
            raise InvalidInputError(f"line {number}", f"the profiler failed: {quoted(line)}")
    of_metrics = source.mentions("Metric Description") and source.mentions("Invocations")
    if of_metrics or source.mentions(_NVPROF_BANNER):
        raise InvalidInputError(
            "",
            "this nvprof output holds no kernel times: run it without --metrics, --events "
            "or --print-api-trace",
        )
    if source.mentions("==PROF=="):
        raise InvalidInputError("", "this ncu output holds no CSV table: run it with --csv")


def _read(source: Source) -> Reading:
    if not source.text.strip():
        raise InvalidInputError("", "the file is empty")
    # What a profiled program prints above the profiler's table is not the result.
    profiled = source.mentions("==PROF==") or source.mentions(_NVPROF_BANNER)
    if profiled and (reading := _read_text(_TOOL_TEXT, source)):
        return reading
    try:
        found = list(documents(source.text))
    except InvalidInputError:
        # A profiled program may print something that only begins like JSON.
        if reading := _read_text(_TOOL_TEXT, source):
            return reading
        raise
    if reading := _read_json(found, source) or _read_text(_TOOL_TEXT, source):
        return reading
    _refuse_other_reports(source)
    if not found and (reading := _read_text(_OTHER_TEXT, source)):
        return reading
    raise InvalidInputError(
        "",
        "no results in a known format were found; a CSV of your own needs a header such as "
        "`kernel,n,time (ms)` and rows below it",
    )


def read_file(
    data: bytes,
    options: ImportOptions,
    on_progress: Callable[[float], None] | None = None,
    title: str | None = None,
) -> Reading:
    """Raises `InvalidInputError`, which names the file, the place in it and the cause.

    `title` stands in for the file's name, where that would become an operation's or a kernel's.
    """
    title = title or PureWindowsPath(options.filename).stem or "upload"  # splits at either slash
    try:
        if len(data) > MAX_FILE_BYTES:
            raise InvalidInputError("", f"the file is over {MAX_FILE_BYTES >> 20} MiB: split it")
        try:
            reading = _read(Source(decode(data), options, title, on_progress))
        except ValidationError as error:
            raise input_error(error) from None
    except InvalidInputError as error:
        raise InvalidInputError(options.filename, str(error)) from None
    reading.needs_testbed = any(run.testbed.startswith(UNNAMED_TESTBED) for run in reading.runs)
    return reading
