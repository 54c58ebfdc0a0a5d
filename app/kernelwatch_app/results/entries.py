"""A run's results on their way in: checked, and completed with what can be worked out."""

import json
import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kernelwatch.errors import InvalidInputError
from kernelwatch.findings.rates import rates_of, ratio
from kernelwatch.wire.diagnosis import Ceilings
from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import Params, params_key
from kernelwatch.wire.results import TRENDED, Result
from kernelwatch.wire.runs import Run
from kernelwatch_app.results.identity import Identity
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.catalogue import counts_of, fill_defaults
from kernelwatch_kernels.library import BASELINES

_LONGEST_BUILTIN_PARAMS = 1000


@dataclass(slots=True)
class Entry:
    result: Result
    identity: Identity
    key: str
    counts: Counts | None
    rivals: dict[str, "Entry"]
    """The run's results on the same case, by kernel."""

    @property
    def baseline(self) -> "Entry | None":
        """The one that the result names, or else the vendor's library if the run has it."""
        for name in (self.result.baseline,) if self.result.baseline else BASELINES.values():
            if name in self.rivals:
                return self.rivals[name]
        return None

    @property
    def vs_baseline(self) -> float | None:
        if self.result.vs_baseline is not None or (baseline := self.baseline) is None:
            return self.result.vs_baseline
        mine, theirs = self.result, baseline.result
        timed = all(each.status in TRENDED and each.unit == "s" for each in (mine, theirs))
        return ratio(theirs.value, mine.value) if timed else None


class Case(NamedTuple):
    params: Params
    """With defaults filled in."""
    key: str
    counts: Counts | None


def case_of(operation: str | None, params: Params) -> Case:
    if operation in OPERATIONS and len(written := json.dumps(params)) <= _LONGEST_BUILTIN_PARAMS:
        return _builtin_case(operation, written)
    return Case(params, params_key(params), None)


def entries_of(run: Run, project_id: int, testbed_id: int) -> list[Entry]:
    entries = []
    cases: dict[tuple[str | None, ...], dict[str, Entry]] = {}
    for index, result in enumerate(run.results):
        _require_finite(result, index)
        operation, kernel, metric = result.operation, result.kernel, result.metric or result.unit
        case = case_of(operation, result.params)
        identity = Identity(
            project_id,
            testbed_id,
            operation,
            kernel,
            result.builtin,
            case.params,
            metric,
            run.method,
        )
        rivals = cases.setdefault((operation, case.key, metric, result.variant), {})
        rivals[kernel] = Entry(
            result, identity, identity.key(), result.counts or case.counts, rivals
        )
        entries.append(rivals[kernel])
    return entries


def add_rates(entries: list[Entry], ceilings: Ceilings) -> None:
    """For results that came without their bound and their share of it."""
    for entry in entries:
        result = entry.result
        is_timed = result.unit == "s" and result.status in TRENDED
        if result.rates is None and entry.counts and result.value and is_timed:
            result.rates = rates_of(entry.counts, result.value, ceilings)


@lru_cache(maxsize=8192)
def _builtin_case(operation: str, written: str) -> Case:
    """Remembered: each run repeats its cases, and working one out costs more than storing it."""
    params = fill_defaults(operation, json.loads(written))
    return Case(params, params_key(params), counts_of(operation, params))


def _require_finite(result: Result, index: int) -> None:
    """A finite number of hours can be an infinite number of seconds."""
    if not math.isfinite(result.value or 0):
        raise InvalidInputError(f"results.{index}.value", "is too large")
    if not all(map(math.isfinite, result.samples)):
        raise InvalidInputError(f"results.{index}.samples", "has a number that is too large")
