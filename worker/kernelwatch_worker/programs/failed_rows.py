"""The rows that a program names in its results and gives no usable figure for.

An import leaves them out, since a person reads its report. Nobody reads a worker's, so here each
is a failure of its series.
"""

import gzip
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kernelwatch.formats import known
from kernelwatch.formats.mapping.saved import with_saved_options
from kernelwatch.formats.measurements import LeftOutItem, Measurement
from kernelwatch.formats.pooling import Pool
from kernelwatch.formats.recognition import Recognised, recognise
from kernelwatch.formats.runs import runs_of
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import decode
from kernelwatch.formats.unit_names import normalise_unit
from kernelwatch.units import seconds_per
from kernelwatch.wire.imports import NO_VALUE, ZERO_TIME, ImportOptions, Reading
from kernelwatch.wire.mappings import TableMapping
from kernelwatch.wire.params import params_key
from kernelwatch.wire.results import TRENDED, Result

_GZIP = b"\x1f\x8b"


def failed_rows(
    path: Path,
    reading: Reading,
    options: ImportOptions,
    mappings: Sequence[TableMapping],
    title: str,
) -> list[Result]:
    """Those that `reading` lacks. It only counts them, so the file is read a second time."""
    reasons = {each.reason for each in reading.left_out}
    if reasons.isdisjoint((NO_VALUE, ZERO_TIME)) or reading.format == known.TORCH_TRACE.name:
        return []
    data = path.read_bytes()
    text = decode(gzip.decompress(data) if data.startswith(_GZIP) else data)
    source = Source(text, options, title, saved={each.header: each for each in mappings})
    source.options = with_saved_options(source)
    found, pool = recognise(source), Pool(source.options)
    assert isinstance(found, Recognised), "our own JSON leaves nothing out"
    for item in found.items:
        pool.add(_judged(item, source.options))
    read = {(_row(each), each.metric) for run in reading.runs for each in run.results}
    return [
        each.model_copy(update={"fault": "unwritten"})
        for run in runs_of(pool, found.format.method, source.options)
        for each in run.results
        # A table may leave a further column blank in some rows. Their time still speaks for them.
        if read.isdisjoint({(_row(each), each.metric), (_row(each), "time")})
    ]


def _row(result: Result) -> object:
    return result.operation, result.kernel, params_key(result.params)


def _judged(item: Measurement | LeftOutItem, options: ImportOptions) -> Measurement | LeftOutItem:
    if isinstance(item, LeftOutItem) or item.status not in TRENDED:
        return item
    if item.value is None or not math.isfinite(item.value):
        given = "no number"
    elif item.value == 0 and seconds_per(normalise_unit(item.unit or options.unit or "")):
        given = "a time of 0"
    else:
        return item
    message = f"{options.filename} gives {given} for it ({item.where})"
    return replace(item, status="error", message=message)
