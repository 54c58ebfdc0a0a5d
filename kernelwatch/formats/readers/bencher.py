"""Bencher Metric Format: measures by benchmark, or by benchmark and parameters."""

from typing import Any

from pydantic import BaseModel, TypeAdapter

from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted
from kernelwatch.wire.params import ParamValue

_UNITS = {"latency": "ns", "throughput": "ops/s"}
_VALUES = ("value", "median", "p50", "mean")


class _Entry(BaseModel):
    parameters: dict[str, ParamValue] = {}
    measures: dict[str, dict[str, float | None]]


_FILE = TypeAdapter(dict[str, list[_Entry]])


def _is_benchmark(entry: Any) -> bool:
    if isinstance(entry, list):
        return any(isinstance(case, dict) and "measures" in case for case in entry)
    measures = entry.values() if isinstance(entry, dict) else ()
    return any(isinstance(measure, dict) and "value" in measure for measure in measures)


def _items(benchmarks: dict[str, list[_Entry]]) -> Items:
    for name, cases in benchmarks.items():
        for case in cases:
            for measure, values in case.measures.items():
                slug = measure.strip().lower()
                yield Measurement(
                    quoted(name),
                    name,
                    next((values[key] for key in _VALUES if key in values), None),
                    # The file gives no unit for other measures, so each counts in its own.
                    _UNITS.get(slug, measure),
                    params={key: param_value(str(v).strip()) for key, v in case.parameters.items()},
                    metric={"latency": None, "throughput": slug}.get(slug, measure),
                )


def read(content: Any, _source: Source) -> Items | None:
    if not (isinstance(content, dict) and any(map(_is_benchmark, content.values()))):
        return None
    listed = {
        name: entry if isinstance(entry, list) else [{"measures": entry}]
        for name, entry in content.items()
    }
    return _items(_FILE.validate_python(listed))
