"""Reads a file that a test spells out."""

import io
import json

from kernelwatch.formats.reading import read_runs
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.params import describe_params


def read(content, stored=(), **options):
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=1)
    data = content.encode() if isinstance(content, str) else content
    return read_runs(io.BytesIO(data), ImportOptions(**options), stored=stored)


def values(content, **options):
    """By kernel and params; a failure reads as its status."""
    return {
        f"{result.kernel} {describe_params(dict(sorted(result.params.items())))}".strip(): (
            result.status if result.value is None else float(f"{result.value:.9g}")
        )
        for run in read(content, **options).runs
        for result in run.results
    }
