"""github-action-benchmark's custom JSON: an array of names, units and values."""

from typing import Any

from pydantic import BaseModel, TypeAdapter

from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source


class Bench(BaseModel):
    name: str
    value: float | None
    unit: str | None = None
    extra: Any = None


_BENCHES = TypeAdapter(list[Bench])


def read(content: Any, _source: Source) -> Items | None:
    if not isinstance(content, list):
        return None
    if not any(isinstance(each, dict) and {"name", "value"} <= each.keys() for each in content):
        return None
    benches = enumerate(_BENCHES.validate_python(content), 1)
    return (Measurement(f"entry {i}", bench.name, bench.value, bench.unit) for i, bench in benches)
