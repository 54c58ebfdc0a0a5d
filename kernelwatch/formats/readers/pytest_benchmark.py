"""pytest-benchmark's JSON. Its statistics are seconds for one call."""

import math
import re
from typing import Any

from pydantic import BaseModel

from kernelwatch.formats.dates import read_date
from kernelwatch.formats.measurements import Items, Measurement, Origin, environment_of
from kernelwatch.formats.source import Source
from kernelwatch.wire.params import ParamValue

_NO_COMMIT = (None, "", "unversioned", "unknown")
_NO_BRANCH = (None, "", "(unknown)", "(detached head)", "HEAD")
# How a parameter that is an object gets written; its address changes with every run.
_OBJECT = re.compile(r"UNSERIALIZABLE|0x[0-9a-f]{6}")


class _Stats(BaseModel):
    median: float | None = None
    mean: float | None = None
    data: list[Any] | None = None

    @property
    def samples(self) -> list[float]:
        """None of them, if someone has cut the list short with a remark."""
        data = self.data or []
        return data if all(isinstance(sample, float) for sample in data) else []


class _Benchmark(BaseModel):
    name: str
    fullname: str | None = None
    params: dict[str, Any] | None = None
    stats: _Stats


class _Commit(BaseModel):
    id: str | None = None
    time: str | None = None
    dirty: bool = False
    branch: str | None = None


class _File(BaseModel):
    machine_info: dict[str, Any] = {}
    commit_info: _Commit | None = None
    benchmarks: list[_Benchmark]
    datetime: str | None = None


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= 200 and not _OBJECT.search(value)
    return isinstance(value, int | float) and abs(value) < 2**63 and math.isfinite(value)


def _measurement(where: str, benchmark: _Benchmark, origin: Origin) -> Measurement:
    name = benchmark.fullname or benchmark.name
    test, _, case = name.partition("[")
    given = benchmark.params or {}
    params: dict[str, ParamValue] = {key: value for key, value in given.items() if _is_plain(value)}
    case_id = {"id": case.removesuffix("]")[:2000]} if case else {}
    if not given or len(params) < len(given):
        params |= case_id
    stats = benchmark.stats
    value = stats.mean if stats.median is None else stats.median
    return Measurement(
        where, name, value, "s", origin, test, params=params, details=case_id, samples=stats.samples
    )


def read(content: Any, source: Source) -> Items | None:
    if not (isinstance(content, dict) and {"machine_info", "benchmarks"} <= content.keys()):
        return None
    file = _File.model_validate(content)
    commit, order = file.commit_info or _Commit(), source.options.date_order
    origin = Origin(
        started_at=read_date(file.datetime, "datetime", order) if file.datetime else None,
        sha=None if commit.id in _NO_COMMIT else commit.id,
        branch=None if commit.branch in _NO_BRANCH else commit.branch,
        committed_at=read_date(commit.time, "commit_info.time", order) if commit.time else None,
        dirty=commit.dirty,
        environment=environment_of(file.machine_info, "node", "machine", "python_version"),
    )
    benchmarks = enumerate(file.benchmarks)
    return (_measurement(f"benchmarks.{i}", benchmark, origin) for i, benchmark in benchmarks)
