"""Makes a failure of each row that has no usable figure, where an import would leave it out."""

import math
from dataclasses import replace
from itertools import groupby

from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement
from kernelwatch.formats.unit_names import normalise_unit
from kernelwatch.units import seconds_per
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.results import TRENDED


def with_failures(items: Items, options: ImportOptions) -> Items:
    def is_time(item: Measurement) -> bool:
        return bool(seconds_per(normalise_unit(item.unit or options.unit or "")))

    def lack(item: Measurement) -> str | None:
        if item.status not in TRENDED:
            return None
        if item.value is None or not math.isfinite(item.value):
            return "no number"
        return "a time of 0" if item.value == 0 and is_time(item) else None

    for _, row in groupby(items, _row_of):
        figures = list(row)
        timed = any(isinstance(e, Measurement) and is_time(e) and not lack(e) for e in figures)
        for item in figures:
            # A table may leave a further column blank in some rows. Their time speaks for them.
            if isinstance(item, Measurement) and lack(item) and not (timed and item.metric):
                message = f"{options.filename} gives {lack(item)} for it ({item.where})"
                yield replace(item, status="error", message=message)
            else:
                yield item


def _row_of(item: Measurement | LeftOutItem) -> tuple[str, str] | None:
    return (item.where, item.name) if isinstance(item, Measurement) else None
