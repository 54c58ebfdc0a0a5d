"""A result file of airspeed velocity, in either layout: one commit on one machine."""

import math
from itertools import product
from typing import Any

from pydantic import BaseModel, ValidationError

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.dates import read_date
from kernelwatch.formats.measurements import Items, LeftOutItem, Measurement, Origin, environment_of
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.pooling import input_error
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted
from kernelwatch.formats.unit_names import split_label
from kernelwatch.wire.params import ParamValue


class _Benchmark(BaseModel):
    result: list[float | None] | float | None = None
    params: list[list[Any]] | None = None


class _File(BaseModel):
    commit_hash: str
    date: int | None = None
    env_name: str | None = None
    params: dict[str, Any] = {}
    result_columns: list[str] | None = None
    results: dict[str, Any]

    def benchmark(self, entry: Any) -> _Benchmark:
        if self.result_columns and isinstance(entry, list):  # The list may end early.
            entry = dict(zip(self.result_columns, entry, strict=False))
        return _Benchmark.model_validate(entry if isinstance(entry, dict) else {"result": entry})


def _param(written: object) -> ParamValue:
    """asv keeps each param's repr, so an object's holds an address that changes with every run."""
    text = str(written).partition(" at 0x")[0]
    return text[1:-1] if text[:1] in "'\"" and len(text) > 1 else param_value(text)


def _benchmark_items(name: str, benchmark: _Benchmark, origin: Origin, source: Source) -> Items:
    kind = name.rpartition(".")[2].lower()
    is_memory, is_time = kind.startswith(("mem", "peakmem")), kind.startswith("time")
    unit = "s" if is_time else "bytes" if is_memory else split_label(kind)[1]
    if not (unit or source.options.unit):
        yield LeftOutItem(name, "its unit is not in the file: give --unit, if all such share one")
        return
    if not unit:
        source.notes.warn(f"{quoted(kind)} is read in {source.options.unit}, as --unit says")
    axes = benchmark.params or []
    count = math.prod(map(len, axes))
    values = benchmark.result if isinstance(benchmark.result, list) else [benchmark.result]
    if benchmark.result is None and count <= 10_000:
        values *= count
    if len(values) != count:
        raise InvalidInputError(quoted(name), f"has {len(values)} results for {count} cases")
    for case, value in zip(product(*axes), values, strict=True):
        yield Measurement(
            quoted(name),
            name,
            value,
            unit,
            origin,
            params={f"param{place}": _param(each) for place, each in enumerate(case, 1)},
            metric="memory" if is_memory else None,
            direction="lower" if is_memory else None,
            status="error" if value is None else "skipped" if math.isnan(value) else "unchecked",
            message="the benchmark failed",
        )


def _items(file: _File, source: Source) -> Items:
    origin = Origin(
        testbed=str(file.params.get("machine") or "") or None,
        # Two environments, as two versions of Python, are measured at the same commits.
        method=f"asv {file.env_name}"[:200] if file.env_name else None,
        sha=file.commit_hash,
        committed_at=read_date(str(file.date), "date") if file.date else None,
        environment=environment_of(file.params, "cpu", "os", "python"),
    )
    for name, entry in file.results.items():
        try:
            yield from _benchmark_items(name, file.benchmark(entry), origin, source)
        except ValidationError as error:
            raise input_error(error, quoted(name)) from None


def read(content: Any, source: Source) -> Items | None:
    if not (isinstance(content, dict) and {"commit_hash", "results", "params"} <= content.keys()):
        return None
    return _items(_File.model_validate(content), source)
